name: Surveyor
description: Finds out which requirements an application meets, and says so in the job, in annotations and in a comment.

inputs:
  command:
    description: check, run, verify or sandbox. For a pull request only check is taken, which reads its terms from the base.
    default: check
  directory:
    description: The folder with surveyor.yaml.
    default: .
  environment:
    description: An environment of surveyor.yaml.
    default: ""
  only:
    description: For run and verify, ids with spaces between them.
    default: ""
  base:
    description: For check outside a pull request, what the change is measured from.
    default: ""
  propose:
    description: For check, whether mode 3 may open a pull request. The job then needs to write contents.
    default: "false"
  sandbox:
    description: For sandbox, its name.
    default: default
  install:
    description: Turn this off where surveyor and Chromium are on PATH already.
    default: "true"
  token:
    description: For the comment and for proposed tests. The tests never get it.
    default: ${{ github.token }}

outputs:
  run:
    description: The run's id, if there was one.
    value: ${{ steps.publish.outputs.run }}

# Inputs reach the scripts only as variables, so that no branch name or title can become a command.
runs:
  using: composite
  steps:
    - name: Set up Python
      id: python
      if: inputs.install == 'true'
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false

    - name: Install Surveyor
      if: inputs.install == 'true'
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        [ -e "$RUNNER_TEMP/surveyor/bin/surveyor" ] && exit 0
        "$PYTHON" -m venv "$RUNNER_TEMP/surveyor/venv"
        cp -R "$GITHUB_ACTION_PATH" "$RUNNER_TEMP/surveyor/source"
        cd "$RUNNER_TEMP/surveyor"
        venv/bin/pip install --quiet --constraint source/constraints.txt ./source
        sh source/scripts/install-browser "$PWD/venv/bin/python"
        mkdir bin
        ln -s "$PWD/venv/bin/surveyor" bin
        echo "$PWD/bin" >>"$GITHUB_PATH"

    - name: Keep a worker in a sandbox
      if: inputs.command == 'sandbox'
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        SANDBOX: ${{ inputs.sandbox }}
      run: |
        [[ $GITHUB_EVENT_NAME == pull_request* ]] && echo "::error::For a pull request, the command must be check." && exit 2
        if ! command -v bwrap >/dev/null; then
          sudo apt-get update --quiet
          sudo apt-get install --quiet --yes bubblewrap
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
        fi
        surveyor sandbox launch --go --wait --provider bubblewrap -- "$SANDBOX"

    - name: Run Surveyor
      id: surveyor
      if: inputs.command != 'sandbox'
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        SURVEYOR_ENV: ${{ inputs.environment }}
        COMMAND: ${{ inputs.command }}
        ONLY: ${{ inputs.only }}
        BASE: ${{ inputs.base }}
      run: |
        case "$COMMAND:$GITHUB_EVENT_NAME" in
          check:*) arguments=(continuous check --no-pull-request ${BASE:+"--base=$BASE"}) ;;
          *:pull_request*) echo "::error::For a pull request, the command must be check." && exit 2 ;;
          run:* | verify:*)
            read -ra ids <<<"$ONLY"
            arguments=("$COMMAND" "${ids[@]/#/--only=}")
            ;;
          *) echo "::error::The command must be check, run, verify or sandbox." && exit 2 ;;
        esac
        # What a page or a requirement says must not pass for a workflow command.
        pause=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
        echo "::stop-commands::$pause"
        status=0
        surveyor "${arguments[@]}" --json >"$RUNNER_TEMP/surveyor.json" || status=$?
        if [[ $COMMAND != check && -z ${ids[*]} && $status -le 1 ]]; then
          status=0
          surveyor gate || status=$?
        fi
        echo "::$pause::"
        echo "status=$status" >>"$GITHUB_OUTPUT"

    - name: Publish the result
      id: publish
      if: inputs.command != 'sandbox'
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        SURVEYOR_ENV: ${{ inputs.environment }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: surveyor publish --comment "$RUNNER_TEMP/surveyor.json"

    - name: Keep the report
      if: steps.publish.outputs.run != ''
      uses: actions/upload-artifact@v4
      with:
        name: surveyor-${{ steps.publish.outputs.run }}
        path: ${{ steps.publish.outputs.folder }}
        include-hidden-files: true

    - name: Propose tests
      if: inputs.command == 'check' && inputs.propose == 'true'
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        SURVEYOR_ENV: ${{ inputs.environment }}
        GITHUB_TOKEN: ${{ inputs.token }}
        BASE: ${{ inputs.base }}
      run: surveyor continuous pull-request ${BASE:+"--base=$BASE"}

    - name: Give the verdict
      if: inputs.command != 'sandbox'
      shell: bash
      env:
        STATUS: ${{ steps.surveyor.outputs.status }}
      run: exit "${STATUS:-4}"
