import pytest
import yaml

from engine.corpus import Reply, Slot
from tests.engine.formats.reading import files_of, read, refusal, sample


def nlu(*examples, more=""):
    return "nlu:\n- intent: order\n  examples: |\n" + "".join(f"    - {e}\n" for e in examples) + more


@pytest.fixture(scope="module")
def project():
    return sample("rasa-yaml")


def test_a_role_is_named_after_the_slot_that_it_fills(project):
    assert project.said("fly") == ["from [Málaga](origin) to [NYC](to)", "fly with code [AB12](code)"]
    assert project.slots("fly")["to"].type == "city"


def test_lookups_synonyms_and_regexes_become_slot_types(project):
    assert project.values("city") == {"Goa": (), "New York": ("NYC", "big apple")}
    assert project.types["code"].pattern == r"[A-Z]{2}\d{2}"


def test_a_form_gives_required_slots_and_the_reply_that_ends_it(project):
    assert project.slots("fly")["origin"] == Slot("origin", "city", True, "From where?", buttons=("Goa",))
    assert project.intents["fly"].replies == (
        Reply("Booked from {origin}."),
        Reply("Goa is home.", (("origin", "Goa"),)),
    )


def test_rules_and_stories_give_replies(project):
    assert project.intents["greet"].replies == (Reply("Hello!", buttons=("Yes",)),)
    assert project.intents["affirm"].replies == (
        Reply("Good.", previous_intent="greet"),
        Reply("Sent.", previous_intent="balance"),
    )


def test_what_has_no_home_is_accounted_for(project):
    assert (project.outside, project.fallback) == (["who won the cup"], "Come again")
    assert "action_balance" in project.todos("balance")
    assert "greet → affirm" in project.todos("greet")
    assert "Never said." in project.skipped["domain.yml, responses, utter_spare #1"]


def test_a_domain_without_its_examples_still_gives_replies():
    found = read({"domain.yml": "intents: [greet]\nresponses:\n  utter_greet:\n  - text: Hi!\n"})

    assert found.replies("greet") == ["Hi!"]


def test_words_that_look_like_other_types_stay_text():
    found = read(
        {"a.yml": "nlu:\n- intent: no\n  examples:\n  - no\n  - off\n  - 007\n  - 10:30\n  - 1.10\n"}
    )

    assert found.said("no") == ["no", "off", "007", "10:30", "1.10"]


def test_a_tag_is_never_obeyed():
    found = read({"a.yml": "nlu:\n- intent: !!python/name:os.getcwd order\n  examples: [tea]\n"})

    assert found.said("order") == ["tea"]


def test_groups_and_second_entities_are_reported():
    found = read(
        {
            "a.yml": nlu(
                'a [big]{"entity": "size", "group": "1"} one',
                '[tea][{"entity": "drink"}, {"entity": "herb"}]',
            )
        }
    )

    assert found.said("order") == ["a [big](size) one", "[tea](drink)"]
    assert "grouped values of 'size'" in found.todos("order")
    assert [problem.where for problem in found.receipt.altered] == ["intent 'order', example #2"]


def test_a_pattern_that_does_not_compile_is_skipped_and_the_others_are_kept():
    found = read({"a.yml": nlu("tea", more="- regex: code\n  examples: |\n    - (A\n    - B\\d\n")})

    assert found.types["code"].pattern == r"B\d"
    assert "not a regular expression" in found.skipped["regex 'code'"]


def test_one_channels_wording_and_test_stories_are_left_out():
    found = read(
        {
            "a.yml": nlu("tea")
            + "responses:\n  utter_order:\n  - {text: Yo, channel: slack}\n  - text: Coming.\n"
            "stories:\n- story: t\n  steps: [{user: tea, intent: order}, {action: action_old}]\n"
        }
    )

    assert (found.replies("order"), found.receipt.todos) == (["Coming."], ())
    assert list(found.skipped) == ["responses, utter_order #1", "story 't'"]


def test_a_broken_file_loses_only_itself():
    found = read(files_of("rasa-yaml") | {"more.yml": "nlu:\n- intent: [oops\n"})

    assert "line 3" in found.skipped["more.yml"]
    assert found.said("greet") == ["hello"]


def test_markdown_with_its_lookup_file_and_stories():
    found = sample("rasa-md")

    assert found.said("eat") == ["[chines](cuisine) food in [Málaga](city)", "call (555) 0100"]
    assert (found.values("cuisine"), list(found.values("city"))) == (
        {"chinese": ("chines",)},
        ["Goa", "Pune"],
    )
    assert found.replies("eat") == ["Enjoy!"]


def test_a_lookup_never_opens_a_file_that_was_not_given(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hush")

    found = read({"nlu.md": f"## intent:eat\n- food\n\n## lookup:city\n{secret}\n"})

    assert (found.types, "was not given" in found.skipped["line 5"]) == ({}, True)


def test_json():
    found = sample("rasa.json")

    assert found.said("book") == ["订一张去[成都](city)的票"]
    assert (found.values("city"), found.types["zip"].pattern) == ({"Chengdu": ("成都", "蓉城")}, "[0-9]{6}")


def test_an_entity_without_offsets_is_placed_by_its_value_or_reported():
    entities = [{"entity": "city", "value": "Goa", "end": 6}, {"entity": "day", "value": "today"}]
    examples = [{"text": "to Goa", "intent": "fly", "entities": entities}]

    found = read({"a.json": {"rasa_nlu_data": {"common_examples": examples}}})

    assert found.said("fly") == ["to [Goa](city)"]
    assert list(found.skipped) == ["common_examples #1, entities #2, value"]


def test_offsets_that_an_annotation_tool_counted_in_utf16_are_moved_and_make_no_synonym():
    entities = [{"entity": "city", "value": "Goa", "start": 6, "end": 9}]
    examples = [{"text": "🎉 to Goa now", "intent": "fly", "entities": entities}]

    found = read({"a.json": {"rasa_nlu_data": {"common_examples": examples}}})

    assert (found.said("fly"), found.types) == (["🎉 to [Goa](city) now"], {})
    assert "was moved" in found.receipt.altered[0].why


def test_a_no_break_space_that_breaks_the_yaml_is_named():
    error = refusal({"nlu.yml": 'version:\xa0"3.1"\nnlu:\n- intent: greet\n'})

    assert "no-break space" in str(error)


def with_buttons(response, *buttons):
    listed = [{"title": title, "payload": payload} for title, payload in buttons]
    domain = {
        "intents": ["greet", "order", "leave"],
        "nlu": [{"intent": "greet", "examples": "- hello"}, {"intent": "leave", "examples": "- bye"}],
        "forms": {"ordering": {"required_slots": ["size"]}},
        "responses": {response: [{"text": "Which?", "buttons": listed}]},
        "rules": [{"rule": "a", "steps": [{"intent": "order"}, {"action": "ordering"}]}],
    }
    return read({"domain.yml": yaml.safe_dump(domain)})


def test_a_buttons_title_is_taught_what_its_payload_meant():
    found = with_buttons("utter_greet", ("A big one", '/order{{"size": "large"}}'), ("No thanks", "bye"))

    assert (found.said("order"), found.said("leave")) == (["[A big one](size)"], ["bye", "No thanks"])
    assert found.values("size") == {"large": ("A big one",)}


def test_a_title_that_could_mean_two_intents_is_a_todo():
    found = with_buttons("utter_greet", ("Hello", "/order"))

    assert (found.said("order"), "'Hello' can mean greet or order" in found.todos(None)) == ([], True)


def test_a_title_under_a_slots_question_stands_for_its_payloads_value():
    found = with_buttons("utter_ask_size", ("A big one", '/order{"size": "large"}'))

    assert (found.said("order"), found.slots("order")["size"].type) == ([], "size")
    assert found.values("size") == {"large": ("A big one",)}
