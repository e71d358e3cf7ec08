# A charter for exploratory testing. Edit it freely: Surveyor never rewrites it.
# covers: kinds of record, names of screens, and paths that start with a slash. Nothing else is explored.
# risks: the worst first. Pages and forms that a risk speaks of are explored before the others.
# actors: who explores, in this order. Sample records are made by the first who can.
# criteria: what the session should get to see, as sentences. Seeing is not verifying.
version: 1
mission: Explore Projects, to find where the application surprises its users or departs from its requirements.
area: Projects
covers:
- project
avoid: []
risks:
- Deleting a project takes too much with it, or too little
- Bad input is accepted when adding a project (B-6)
- Changing a project loses what was entered
- Adding a project seems to work, and nothing is kept
- Adding a record seems to work, and nothing is kept
actors:
- olivia
minutes: 0.15
slow_after_ms: 2000
criteria:
- requirement: B-5
  text: The owner can create a project with a name, and it appears in the list of projects.
- requirement: B-6
  text: The system shall reject a project that has no name.
- requirement: B-7
  text: The owner can create a project, and the <b>whole</b> team is told by "pigeon".
- requirement: B-8
  text: The owner can add an invoice.
