from tests.engine.formats.reading import read, sample

HUGE = "%[count]{}\n    " + "~[digit] " * 30 + "\n~[digit]\n" + "".join(f"    {n}\n" for n in range(10))


def test_a_small_grammar_is_written_out_whole():
    found = sample("greet.chatito")

    assert set(found.said("greet")) == {
        f"hi{name}{there}" for name in ("", " [Ana](name)", " [Pepe](name)") for there in ("", " there")
    }
    assert found.values("name") == {"Ana": (), "José": ("Pepe",)}


def test_a_huge_grammar_is_sampled_the_same_way_each_time():
    first, second = (read({"a.chatito": HUGE.format("")}) for _ in range(2))

    assert (len(first.said("count")), first.corpus) == (2_000, second.corpus)
    assert "2,000 of them were drawn" in first.receipt.altered[0].why


def test_training_and_testing_counts_are_kept():
    found = read({"a.chatito": HUGE.format("('training': '20', 'testing': '5')")})

    assert sorted(u.test_only for u in found.intents["count"].utterances) == [False] * 20 + [True] * 5


def test_a_loop_loses_only_its_intent():
    found = read({"a.chatito": "%[loop]\n    ~[a]\n~[a]\n    x ~[a]\n%[fine]\n    hello\n"})

    assert (found.said("fine"), "refers to itself" in found.skipped["line 1"]) == (["hello"], True)
