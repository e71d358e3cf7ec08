"""The depot's command line: `depot status`, and `depot shell` on a terminal. `ping` and `console` go to the store."""

import configparser
import json
import os
import socket
import sys
import urllib.request
from pathlib import Path

HOME = Path(__file__).parent.parent
(settings := configparser.ConfigParser()).read_string((HOME / "depot.ini").read_text())


def call(path, note=None):
    headers = {"Authorization": f"Bearer {os.environ['DEPOT_TOKEN']}", "Content-Type": "application/json"}
    request = urllib.request.Request(settings["depot"]["api"] + path, note and json.dumps(note).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return json.load(answer)


def titles():
    with (HOME / "history").open("a") as history:
        history.write("list\n")
    return "\n".join(f"* {note['title'].upper()}" for note in call("/notes"))


def count():
    with socket.create_connection(("127.0.0.1", int(settings["depot"]["store"]))) as line:
        line.sendall(b'["all", "", null]\n')
        return f"{len(json.loads(line.makefile().readline()))} stored"


def converse(commands):
    while (words := input("depot> ").split() or [""]) != ["quit"]:
        print(commands.get(words[0], lambda *_: "What?")(*words[1:]))


def add(title):
    return f"Added {call('/notes', {'title': title})['id']}"


match sys.argv[1:]:
    case ["status"]:
        print(titles())
    case ["ping"]:
        print(count())
    case ["shell"]:
        converse({"list": titles, "add": add})
    case ["console"]:
        converse({"count": count})
    case ["selftest"]:
        note = call("/notes", {"title": "self test"})
        assert note in call("/notes"), "the new note is not listed"
        print("All is well.")
