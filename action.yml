name: kubectl tazuna
description: Check that a deploy to Kubernetes worked, and say why if not
branding: { icon: check-circle, color: green }

inputs:
  command:
    description: wait or test
    default: wait
  args:
    description: The command's arguments. Quotes group words, and nothing is expanded.
    default: ""
  version:
    description: The release to install. By default it is the version of this action.
    default: ""
  upload-evidence:
    description: Whether a failure's evidence is uploaded as an artifact
    default: "true"

outputs:
  exit-code:
    description: The plugin's exit code
    value: ${{ steps.run.outputs.exit-code }}
  evidence:
    description: The directory that holds what the run saw
    value: ${{ steps.run.outputs.evidence }}

# An input reaches a script only as a variable. Written into the script's text, it would be run as code.
runs:
  using: composite
  steps:
    - name: Install kubectl-tazuna
      shell: bash
      env:
        VERSION: ${{ inputs.version }}
        REPOSITORY: ${{ github.action_repository || github.repository }}
      run: |
        version=${VERSION:-$(sed -n 's/^  "version": "\(.*\)",.*/\1/p' "$GITHUB_ACTION_PATH/package.json")}
        export TAZUNA_FROM=${TAZUNA_FROM:-https://github.com/$REPOSITORY/releases/download/v${version#v}}
        export TAZUNA_DIR=$RUNNER_TEMP/kubectl-tazuna
        sh "$GITHUB_ACTION_PATH/install.sh"
        printf '%s\n' "$TAZUNA_DIR" >>"$GITHUB_PATH"

    - name: Run kubectl tazuna
      id: run
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        ARGS: ${{ inputs.args }}
        # Keeps bash on Windows from taking an argument such as /healthz for a file's path.
        MSYS_NO_PATHCONV: "1"
      run: |
        refuse() { echo "::error::$1"; exit 2; }
        [[ $COMMAND == wait || $COMMAND == test ]] || refuse "The input 'command' must be wait or test."
        # xargs splits words as a shell does, but expands nothing.
        split=$(mktemp "$RUNNER_TEMP/tazuna-args.XXXXXX")
        xargs printf '%s\0' <<<"-o github $ARGS" >"$split" || refuse "The input 'args' has a quote that is not closed."
        words=()
        while IFS= read -r -d '' word; do words+=("$word"); done <"$split"
        rm "$split"

        # Its name is also the artifact's, which has to be unique among a workflow's jobs and steps.
        evidence=$(mktemp -d "$RUNNER_TEMP/tazuna-evidence-XXXXXX")
        code=0
        kubectl-tazuna "$COMMAND" --save "$evidence" "${words[@]}" || code=$?
        printf '%s\n' "exit-code=$code" "evidence=$evidence" "artifact=${evidence##*/}" >>"$GITHUB_OUTPUT"
        exit "$code"

    - name: Upload the evidence
      if: ${{ !cancelled() && steps.run.outcome == 'failure' && steps.run.outputs.evidence && inputs.upload-evidence == 'true' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ steps.run.outputs.artifact }}
        path: ${{ steps.run.outputs.evidence }}
        if-no-files-found: ignore
