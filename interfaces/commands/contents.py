"""What `surveyor --help` shows: the three commands that a newcomer needs, and the others by topic, on one screen."""

import click

FIRST = {
    "init": "Write a starting surveyor.yaml and requirements.md.",
    "verify": "Explore the application, write and prove tests, and give verdicts.",
    "run": "Run those tests again, after each change or in CI.",
}
TOPICS = {
    "Getting around": "demo doctor login status next journal",
    "Requirements": "review questions answer waive ingest usecases trace ideas",
    "Tests": "explain bdd automate steps propose vouch heal decide retire typescript review-bdd review-automation",
    "Defects": "explore findings replay regression accept dismiss charter assess clean",
    "Results": "report gate evidence web visualize results learn lessons energy scorecard ui",
    "Control": "policy requests approve reject audit receipts plan apply",
    "Teams and agents": "continuous publish serve deploy worker watch store sandbox api mcp skill",
}


def write_contents(page: click.HelpFormatter) -> None:
    with page.section("Start with these"):
        page.write_dl(list(FIRST.items()))
    with page.section("When you need more"):
        page.write_dl([(topic, ", ".join(names.split())) for topic, names in TOPICS.items()])
