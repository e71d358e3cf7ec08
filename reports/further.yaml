# Where advice.yaml speaks of requirements and would mislead.
declared:
  fault:
    advice: Look at the red step, its screenshot and its trace. Mend the application, or usecases.yaml if that is wrong.
  partial: &mend
    advice: Mend it in usecases.yaml. A way that exploration did not find can be declared there, under `actions`.
    command: surveyor usecases
  no_path: *mend
  blocked:
    advice: See which step stopped it. Mend that in the application, in usecases.yaml or in the environment.
    command: surveyor verify
variant:
  fault:
    advice: >-
      Somebody got at a record that was not shared with them. Follow the steps, and look at the red one's screenshot.
      To have this decide the exit status, write it as a requirement.
  no_path:
    advice: If the application has such a way, declare it under `actions` in usecases.yaml, and write a use case for it.
    command: surveyor usecases
  no_actor:
    advice: If the application has such people, add one under `actors` in surveyor.yaml. If not, there is nothing to do.
  blocked:
    advice: See which step stopped it. If such records are meant to be open to all, there is nothing to do.
    command: surveyor verify
# For a requirement about a command or an API.
probe:
  fault:
    advice: Look at the red step, and at what was seen. Mend the product, or the requirement if that is what is wrong.
  partial:
    advice: >-
      Put the command in backticks, or name the request, and then say what must hold, as docs/sensors.md shows.
      `surveyor review` shows at once whether it can be read.
  no_path:
    title: No way to do this is known
    advice: Name the program or the API in surveyor.yaml, or say in the requirement which request is meant.
    command: surveyor verify --only {id}
  no_writes:
    advice: Name the API's origin under `allow_writes` in surveyor.yaml, on a system where test data is welcome.
  blocked:
    title: The test could not get as far as its check
    advice: See which step stopped it, and mend that in the product, in the requirement or in surveyor.yaml.
    command: surveyor verify --only {id}
check:
  fault:
    title: A sensor saw something go wrong
    advice: Look at what was observed, and mend that. A fault that has an id can be played again with `surveyor replay`.
    command: surveyor run --only {id}
  blocked:
    title: The sensor could not get at it
    advice: Nothing is known about the component. See that it is installed and running, and that its credentials are right.
    command: surveyor doctor
  flaky:
    title: A fault was seen once, and not again
    advice: Look at the keys or requests that showed it. What goes wrong only now and then is a defect all the same.
