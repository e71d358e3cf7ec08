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
