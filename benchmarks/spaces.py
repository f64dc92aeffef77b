"""Time fitting and embedding the dictionary in `paper`, against the word-by-word procedure.

python -m benchmarks.spaces
"""

import resource
import sys
import time

from phonetics.dictionary import packaged_dictionary
from phonetics.phones import pack
from phonetics.spaces import fit
from tests.phonetics.plain_paper import plain_vectors


def fast_vectors(readings):
    sounds = [pack(phones) for phones in readings]
    return fit("paper", sounds).embed(sounds)


def measure(name, embed, readings):
    start = time.process_time()
    embed(readings)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{name:<14}{seconds:6.2f} s of CPU, and the process has peaked at {megabytes:,.0f} MB")
    return seconds


def main():
    readings = [phones for each in packaged_dictionary().values() for phones in each]
    print(f"{len(readings):,} readings")
    # The peak never falls, so the smaller goes first.
    fast = measure("Soundalike", fast_vectors, readings)
    plain = measure("Word by word", plain_vectors, readings)
    print(f"{plain / fast:.1f} times as fast")


if __name__ == "__main__":
    main()
