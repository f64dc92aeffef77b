from phonetics.schemes.suspicion import Suspicion, suspect


def doubt(hear, words, scheme):
    return suspect(hear(words).stanzas[0], tuple(scheme))


def test_a_right_scheme_in_any_letters_raises_no_doubt(hear):
    assert doubt(hear, "love night prove light", "XqXq") == Suspicion(0)


def test_a_missing_scheme_and_one_of_the_wrong_length(hear):
    assert [reason.code for reason in doubt(hear, "day way", "").reasons] == ["no_scheme"]
    (reason,) = doubt(hear, "day way night light", "aabbcc").reasons
    assert reason.code == "wrong_length"
    assert reason.sentence == "The scheme is for 6 lines, but there are 4."


def test_each_wrong_pair_is_named(hear):
    reasons = doubt(hear, "meadow hill garden still", "aabc").reasons
    assert [(reason.code, reason.sentence) for reason in reasons] == [
        (
            "false_rhyme",
            "Lines 1 and 2 (“meadow” and “hill”) are marked as a rhyme, but do not rhyme.",
        ),
        ("missed_rhyme", "Lines 2 and 4 (“hill” and “still”) rhyme, but are not marked."),
    ]


def test_a_worse_scheme_is_more_suspect(hear):
    scores = [
        doubt(hear, "pride cried breast rest", scheme).score for scheme in ("aabb", "aabc", "abab")
    ]
    assert 0 == scores[0] < scores[1] < scores[2] < 1


def test_a_full_rhyme_is_never_called_false_however_far_apart(hear):
    words = "day cold old sea free hill still night light ring sing door floor hand land way"
    assert doubt(hear, words, "abbccddeeffgghha").reasons == ()


def test_a_long_stanza_gives_only_its_worst_reasons(hear):
    assert len(doubt(hear, "day way night light " * 50, "abab" * 50).reasons) == 12
