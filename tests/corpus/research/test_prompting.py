import re

import pytest
from django.core.management import CommandError, call_command

from corpus.measurements.report import Report

pytestmark = pytest.mark.usefixtures("small_world")


def takes_hints(prompt):
    offered = re.search(r"these words: (\w+)", prompt)
    return f"Sure! Here is the next line:\nAll in the {offered[1] if offered else 'hill'}"


def test_every_prompt_gets_the_same_lines_and_number_of_calls(server, capsys, monkeypatch):
    saved = {}
    monkeypatch.setattr(Report, "save", lambda report, name: saved.update({name: report.details}))
    server.answer = takes_hints
    call_command("prompting", "--save", url=server.url, model="tiny")

    asked = [request["messages"][-1]["content"] for request in server.requests]
    assert len(asked) == 8
    assert sum("at the sea" in each for each in asked) == 4
    assert sum("in the moon" in each for each in asked) == 4
    prompts = saved["prompting"]["prompts"]
    success = {name: result["outcomes"]["success"] for name, result in prompts.items()}
    assert success == {"simple": 0, "descriptive": 0, "few-shot": 0, "guided": 1}
    printed = capsys.readouterr()
    assert "Prompting tiny" in printed.out
    assert "guided: 2 of 2" in printed.err


def test_a_list_of_the_offered_words_is_told_apart(server, capsys):
    server.answer = lambda prompt: prompt.rpartition(": ")[2]
    call_command("prompting", url=server.url, model="tiny")
    printed = capsys.readouterr().out
    assert re.search(r"guided prompt succeeds +100.0%", printed)
    assert re.search(r"without reciting its words +0.0%", printed)


def test_continues_one_line(server, capsys):
    server.answer = takes_hints
    call_command("prompting", "--line", "The cat", url=server.url, model="tiny")
    simple, _, _, guided = capsys.readouterr().out.splitlines()
    assert simple == "simple: All in the hill  [none]"
    assert re.fullmatch(r"guided: All in the \w*at  \[success\]", guided)


@pytest.mark.usefixtures("server")
def test_no_endpoint_is_set_by_default():
    with pytest.raises(CommandError, match="--url"):
        call_command("prompting")


@pytest.mark.parametrize("command", ["prompting", "lstm"])
def test_says_how_to_install_what_is_missing(command, monkeypatch):
    monkeypatch.setattr("corpus.research.experiments.command.find_spec", lambda package: None)
    with pytest.raises(CommandError, match=r"-m pip install (openai|torch)$"):
        call_command(command)


@pytest.mark.parametrize("option", ["--couplets=0", "--timeout=nan", "--seed=-1", "--parallel=x"])
def test_refuses_numbers_out_of_range(option):
    with pytest.raises(CommandError, match=option.partition("=")[0]):
        call_command("prompting", option)
