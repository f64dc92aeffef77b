from phonetics.verse.metre import clash


def test_iambs_suit_iambs_better_than_anapaests_do(pronouncer):
    line = pronouncer.read("The ferry leaves at ten to six").stresses
    assert clash(line, pronouncer.read("A pile of old and broken bricks").stresses) < 0.15
    assert clash(line, pronouncer.read("On a night in the middle of June").stresses) > 0.3
