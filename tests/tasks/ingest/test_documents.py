from surveyor.tasks.ingest import Sources, ingest

GUIDE = """\
# Guide

As a shop manager, I want to add a price list, so that I can sell.

## Roles

- Clerk: serves at the till.

## Glossary

| Term | Meaning |
|---|---|
| Bill | What a customer pays, also called an invoice or a receipt. |

**Till** – where money is kept.
"""


def test_facts_come_with_their_line(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/guide.md").write_text(GUIDE)
    facts = ingest(Sources(tmp_path)).facts
    assert [(fact.kind, fact.name, str(fact.source), fact.synonyms) for fact in facts] == [
        ("role", "shop manager", "docs/guide.md:3", []),
        ("entity", "price list", "docs/guide.md:3", []),
        ("role", "clerk", "docs/guide.md:7", []),
        ("term", "bill", "docs/guide.md:13", ["invoice", "receipt"]),
        ("term", "till", "docs/guide.md:15", []),
    ]


def test_other_peoples_documents_are_left_out_and_a_broken_one_is_named(tmp_path):
    for folder in ("node_modules", ".venv"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "README.md").write_text(GUIDE)
    (tmp_path / "broken.md").write_bytes(b"\0\0")
    knowledge = ingest(Sources(tmp_path))
    assert (knowledge.facts, knowledge.skipped) == ([], ["broken.md is not plain text. Save it as UTF-8."])


def test_rules_and_journeys(read):
    guide = """
        # Journeys
        ## Paying a bill
        1. Open the bill.
        2. Sign in with password: hunter2
           1. Or with a card.
        # Business rules
        - Refunds take three days.
        # Notes
        The till is grey. Only a manager can open it.

        **Password**: hunter2

        1. Install it.
        2. Start it.
    """
    facts = [fact for fact in read({"guide.md": guide}).facts if fact.kind != "role"]
    assert [(fact.kind, fact.name, fact.source.line, fact.steps) for fact in facts] == [
        ("journey", "Paying a bill", 2, ["Open the bill.", "Sign in with password: [secret]"]),
        ("rule", "Refunds take three days.", 7, []),
        ("rule", "Only a manager can open it.", 9, []),
    ]
