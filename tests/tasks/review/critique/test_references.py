from reviews import raised, requirement, reviewed


def named(**texts):
    return reviewed(*(requirement(text, name.replace("_", "-")) for name, text in texts.items()))


def test_an_id_is_unknown_only_if_it_looks_like_one():
    one, _ = named(
        FR_001="CSV shall follow FR-2, fr-002/FR-9 and requirement FR-1, in UTF-8 with SHA-256. It depends on NFR-2.",
        FR_002="The export shall have a header.",
    )
    assert raised(one) == [("unknown-reference", "FR-9"), ("unknown-reference", "NFR-2")]
    assert one.findings[1].question.endswith("Is it FR-002?")


def test_a_clause_number_is_a_reference_only_where_it_is_called_one():
    one = reviewed(requirement("Version 2.7 shall meet requirement 3.9.", "3.1"))[0]
    assert raised(one) == [("unknown-reference", "3.9")]


def test_a_circle_is_reported_on_its_members_alone():
    found = named(
        A_1="The bill shall follow A-2.",
        A_2="The tax shall follow A-3.",
        A_3="The rate shall follow A-5 and A-4.",
        A_4="The sum shall follow A-2.",
        A_5="The date shall be shown. See also A-1.",
        A_6="The fee shall be due. It depends on A-6.",
    )
    assert [raised(one, "circular-reference") for one in found] == [[], ["A-3"], ["A-4"], ["A-2"], [], ["A-6"]]
    assert "A-2 → A-3 → A-4 → A-2" in found[1].findings[0].message


def test_a_long_chain_is_no_circle_and_does_not_exhaust_the_stack():
    chain = reviewed(*(f"See R-{number + 1}." for number in range(1, 1100)), "The end shall come.")
    assert not any(raised(one, "circular-reference", "unknown-reference") for one in chain)


def test_a_tracker_s_links_are_only_noted():
    first, second = reviewed(
        requirement("The bill shall be sent.", "T-1", references=["T-2", "T-7"]),
        requirement("The tax shall be shown.", "T-2", references=["T-1"]),
    )
    assert (raised(first), raised(second), raised(first, "unknown-reference")) == ([], [], ["T-7"])


def test_a_criterion_without_its_story_is_an_orphan():
    _, own, lost = named(US_1="The bill shall be sent.", AC_1="The mail shall arrive.", AC_2="The sum shall be shown.")
    assert (raised(own), raised(lost)) == ([], [("orphan", "US-2")])
