"""What songs have beside their words: time stamps (LRC), chords (also ChordPro) and labels."""

import re
from dataclasses import replace

from corpus.formats.layout.lines import PAGE_BREAK, Line, Role, assign, without_emptied
from corpus.formats.layout.looks import LONGEST_HEADING
from corpus.formats.poems import clean

_TIME = r"(?:\d\d?:)?\d{1,3}:\d\d(?:[.:,]\d{1,3})?"
_LINE_TIMES = re.compile(rf"(?:\[{_TIME}\] ?)+")
_BARE_TIME = re.compile(rf"^\(?({_TIME})\)? (?![ap]\.?m\b)")
_WORD_TIME = re.compile(rf"<{_TIME}>|\[{_TIME}\]")
_MOST_REPEATS = 20  # of a line under several time stamps

_CHORD = (
    r"(?:[A-G][#b♯♭]?(?:maj|min|dim|aug|sus|add|[mM+°ø]|[#b-]?\d|\([#b\w]{1,6}\)){0,6}"
    r"(?:/[A-G0-9][#b♯♭]?)?\*?|N\.?C\.?)"
)
_CHORD_IN_LINE = re.compile(rf"\[(?:{_CHORD}|\*[^][]{{1,20}})\]")
_ONE_CHORD = re.compile(rf"\(?{_CHORD}\)?")
_BETWEEN_CHORDS = re.compile(r"[|/:.%-]+|\(?(?:x\d|\dx)\)?")
_ADVICE = re.compile(r"(?<= )\([a-z ]{1,20}\)$")  # `(let ring)`
_TABLATURE = re.compile(r"[A-Ga-g][#b]?[|:][-\dhpbrsx/\\~|() ]{8,}")

_LRC_TAG = re.compile(r"\[(ti|ar|al|au|by|lr|re|ve|id|la|length|offset|tool|#):(.*)\]", re.I)
_DIRECTIVE = re.compile(r"\{([a-z_-]+)(?:[: ](.*))?\}", re.I)
_TITLE_TAGS = {"ti", "title", "t"}
_POET_TAGS = {"ar", "au", "lr", "artist", "lyricist", "composer"}
_NOT_WORDS = re.compile(r"so[tg]|start_of_(?:tab|grid|abc|ly|svg|textblock)")
_SECTION_EDGE = re.compile(r"[se]o[cvbtg]|(?:start|end)_of_\w+|chorus")

_PART = (
    r"(?:(?:pre|post|final|last|first|second|third|\d(?:st|nd|rd|th)|repeat|guitar)[ -]?)?"
    r"(?:verse|chorus|refrain|bridge|hook|intro|outro|interlude|instrumental|solo|middle 8|coda"
    r"|(?:l['’])?envo[iy])"
)
_REPEATS = r"(?: ?\(?(?:[x×] ?\d|\d ?[x×]|repeat)\)?)?"
_LABEL = re.compile(
    rf"[(*_]*{_PART}(?: ?(?:\d+|[ivx]+|one|two|three|four))?{_REPEATS}[:.)*_]*", re.I
)
_LABEL_BEFORE_WORDS = re.compile(
    rf"(?:\[{_PART}[^][]*\]|{_PART}(?: \d+)?(?::|\.?(?:--|—))) ?", re.I
)
_TITLE_LIKE = re.compile(r"Bridge|Hook|Intro|Interlude|Solo|Coda")  # where no other label is
_HOW_TO_PLAY = re.compile(
    rf"(?i:tune|air)\W{{1,3}}[\"“'‘].+|(?i:key): {_CHORD}(?: m\w+)?"
    r"|(?i:tuning:|tempo:|difficulty:|capo\b).{1,30}"
)
_LABEL_AFTER_WORDS = re.compile(rf"(?<=\S) \[{_PART}\]$", re.I)


def mark_songs(lines: list[Line]) -> list[Line]:
    _bracket_times(lines)
    is_timed = any(_LINE_TIMES.match(line.text) for line in lines)
    lines = _without_tags(_in_time_order(lines))
    for line in lines:
        label = line.role is Role.UNKNOWN and _LABEL_BEFORE_WORDS.match(line.text)
        if label and not _is_label(line.text):
            line.text, line.gap = line.text[label.end() :], line.gap or 1
        elif line.role is Role.UNKNOWN and line.text.endswith("]"):
            line.text = _LABEL_AFTER_WORDS.sub("", line.text)
    lines = _without_chords(lines)
    labels = [line for line in lines if line.role is Role.UNKNOWN and _stands_as_label(line, lines)]
    if not all(_TITLE_LIKE.fullmatch(label.text) for label in labels):
        assign(labels, Role.LABEL)
    if is_timed and any(line.role is Role.TITLE for line in lines):
        assign((line for line in lines if line.role is Role.UNKNOWN), Role.VERSE)
    return lines


def _stands_as_label(line: Line, lines: list[Line]) -> bool:
    """Inside a stanza, `bridge` is only a word."""
    is_a_word = line.text.isalpha() and line.text.islower()
    return _is_label(line.text) and not (is_a_word and not line.gap and line is not lines[0])


def _is_label(text: str) -> bool:
    if len(text) > LONGEST_HEADING:
        return False
    is_in_square_brackets = text.startswith("[") and text.find("]") == len(text) - 1
    return is_in_square_brackets or bool(_LABEL.fullmatch(text) or _HOW_TO_PLAY.fullmatch(text))


def _bracket_times(lines: list[Line]) -> None:
    """A transcript has a bare time before most lines. In a poem, one is a time of day."""
    timed = [line for line in lines if _BARE_TIME.match(line.text)]
    if len(timed) > 1 and 2 * len(timed) >= len(lines):
        for line in timed:
            line.text = _BARE_TIME.sub(r"[\1]", line.text)


def _in_time_order(lines: list[Line]) -> list[Line]:
    """LRC writes a repeated line once, under each of its times. A bare time ends a stanza."""
    timed: list[tuple[list[int], Line]] = []
    time: list[int] = []
    has_repeats = False
    for line in lines:
        if not (stamps := _LINE_TIMES.match(line.text)):
            timed.append((time, line))
            continue
        text = clean(_WORD_TIME.sub("", line.text[stamps.end() :]))
        times = re.findall(_TIME, stamps[0])[:_MOST_REPEATS]
        has_repeats |= len(times) > 1
        for stamp in times:
            time = [int(part) for part in re.findall(r"\d+", stamp)]
            timed.append((time, replace(line, text=text, gap=line.gap or int(not text))))
    if has_repeats:
        timed.sort(key=lambda pair: pair[0])
    return without_emptied(line for _, line in timed)


def _without_tags(lines: list[Line]) -> list[Line]:
    is_chordpro = any(_DIRECTIVE.fullmatch(line.text) for line in lines)
    is_words, has_poet = True, False
    for line in lines:
        if line.role is not Role.UNKNOWN:
            continue
        if not (tag := _LRC_TAG.fullmatch(line.text) or _DIRECTIVE.fullmatch(line.text)):
            if not is_words or (is_chordpro and line.text.startswith("#")):
                line.text = ""
            continue
        name, value = tag[1].lower(), (tag[2] or "").strip()
        line.text = ""
        if name in _TITLE_TAGS:
            line.text, line.role, has_poet = value, Role.TITLE, False
        elif name in _POET_TAGS and not has_poet:
            line.text, line.role, has_poet = value, Role.AUTHOR, bool(value)
        elif name in ("new_song", "ns"):
            line.gap = PAGE_BREAK
        elif _SECTION_EDGE.fullmatch(name):
            line.gap, is_words = line.gap or 1, not _NOT_WORDS.fullmatch(name)
    return without_emptied(lines)


def _without_chords(lines: list[Line]) -> list[Line]:
    """A lone `A` or `C` is a chord only in a text that has rows of them."""
    counts = [_chords_in_row(line.text) if line.role is Role.UNKNOWN else 0 for line in lines]
    has_rows = any(count > 1 for count in counts)
    for line, count in zip(lines, counts, strict=True):
        if count and has_rows:
            line.text = ""
        elif "[" in line.text and line.role is Role.UNKNOWN:
            line.text = clean(_CHORD_IN_LINE.sub("", line.text))
    return without_emptied(lines)


def _chords_in_row(text: str) -> int:
    """How many chords a line has, if it has no words."""
    if _TABLATURE.fullmatch(text):
        return len(text)
    count = 0
    for piece in _ADVICE.sub("", text).split():
        if _ONE_CHORD.fullmatch(piece):
            count += 1
        elif not _BETWEEN_CHORDS.fullmatch(piece):
            return 0
    return count
