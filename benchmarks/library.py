"""The calls of `phonetics`, with no site, on small and large inputs. In CPU time."""

from benchmarks.bench import Queries, each
from phonetics.dictionary import packaged_dictionary
from phonetics.lexicon import Lexicon
from phonetics.phones import pack
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.kinds import rhyme_kind
from phonetics.rhyme.ranking import Query, Rhymer
from phonetics.rhyme.vocabulary import Vocabulary
from phonetics.schemes.detector import detect
from phonetics.similarity.comparison import align, similarity
from phonetics.similarity.respelling import PhraseBuilder
from phonetics.similarity.weights import fitted
from phonetics.spaces import fit
from phonetics.studio.arithmetic import calculate
from phonetics.studio.atlas import Atlas
from phonetics.studio.tint import Tint, apply_tint


def main():
    dictionary, queries = packaged_dictionary(), Queries()
    pronouncer, lexicon = Pronouncer(dictionary), Lexicon(dictionary)
    rhymer, builder = Rhymer(Vocabulary(lexicon)), PhraseBuilder(lexicon, fitted().costs)
    atlas, say = Atlas(lexicon, fit("paper", lexicon.sounds)), pronouncer.pronounce

    def time(name, call, source, count=30):
        each(name, call, [source() for _ in range(count)])

    def sound(text):
        return pack(say(text).phones)

    def phrases(text):
        words = say(text).words
        return builder.build([pack(word.phones) for word in words], [w.key for w in words], 20)

    def compare(pair):
        return similarity(align(*map(sound, pair), fitted().costs), fitted())

    for size in (14, 1400):

        def lines(size=size):
            return queries.passage(size).splitlines()

        def spoken():
            return pronouncer.read_all(lines())

        def sounds():
            return [pack(line.phones) for line in spoken()]

        time(f"pronounce {size:,} lines", lambda t: Pronouncer(dictionary).read_all(t), lines, 10)
        time(f"embed {size:,} lines", atlas.space.embed, sounds, 10)
        time(f"the scheme of {size:,} lines", lambda stanza: detect([[stanza]]), spoken, 10)
    for name, source in ("word", queries.word), ("line", queries.line):
        time(f"compare two {name}s", compare, lambda source=source: (source(), source()))
        time(f"phrases like a {name}", phrases, source)
    time(
        "kind of rhyme",
        lambda p: rhyme_kind(*p),
        lambda: [say(queries.word()).phones for _ in "ab"],
    )
    for limit in (30, 500):
        time(f"{limit} rhymes", lambda w, n=limit: rhymer.rhymes(Query.of(say(w)), n), queries.word)
    time(
        "a sum of words",
        lambda expression: calculate(atlas, pronouncer, expression, 10),
        lambda: f"{queries.word()} + {queries.word()}",
    )
    for size in (150, 1500):
        time(
            f"tint {size:,} words",
            lambda text: apply_tint(atlas, pronouncer, text, Tint(queries.word())),
            lambda size=size: queries.text(size),
            10,
        )


if __name__ == "__main__":
    main()
