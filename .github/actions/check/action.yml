name: tickshot
description: Check a game against its goldens, and show what changed on the pull request.

inputs:
  run:
    description: The bash command that checks. TICKSHOT_OUT is set for it, and tickshot is on its PATH. By default it is go test ./..., or with against, tickshot run --against "$TICKSHOT_BASE".
    default: ""
  against:
    description: Whether to compare with the pull request's base, played in this job, in place of goldens. The command finds that commit in TICKSHOT_BASE.
    default: "false"
  working-directory:
    description: The folder in which it runs.
    default: .
  name:
    description: Names the artifacts and the comment. Each job of a workflow needs its own.
    default: tickshot
  goldens:
    description: The folder to compare with the pull request's base. By default, every testdata/golden and playtests/golden.
    default: ""
  shard:
    description: i/n, to check one part of the runs and leave the pull request to the job that merges them.
    default: ""
  comment:
    description: Whether to keep a comment on the pull request, true or false. Empty is false.
    default: "true"
  token:
    description: The token that fetches the base and writes the comment. The check's command is not given it.
    default: ${{ github.token }}
  retention-days:
    description: How long the artifacts are kept.
    default: "14"

outputs:
  out:
    description: The check's output folder.
    value: ${{ steps.build.outputs.out }}
  junit:
    description: The path of the JUnit XML.
    value: ${{ steps.prepare.outputs.junit }}

runs:
  using: composite
  steps:
    - name: Build tickshot
      id: build
      shell: bash
      env:
        # In a container, GitHub corrects this path in a variable, but not in a script.
        ACTION: ${{ github.action_path }}
        CGO_ENABLED: "0"
        GOTOOLCHAIN: auto # the job's Go may be older than tickshot needs
        GOWORK: "off"
      run: |
        if ! command -v go >/dev/null; then
          echo "::error::tickshot needs Go: add actions/setup-go before this step"
          exit 2
        fi
        # A new output folder also keeps go test from answering out of its cache.
        folder=$RUNNER_TEMP/tickshot-$RANDOM$RANDOM$RANDOM
        GOFLAGS='' GOOS='' GOARCH='' go -C "$ACTION/../../.." build -buildvcs=false -ldflags='-s -w' -o "$folder/bin/" ./cmd/tickshot
        printf 'bin=%s/bin\nout=%s/out\n' "$folder" "$folder" >>"$GITHUB_OUTPUT"

    - name: Find the base
      id: base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BIN: ${{ steps.build.outputs.bin }}
        AGAINST: ${{ inputs.against }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        case ${AGAINST:-false} in
        true) commit=$("$BIN/tickshot" ci base) ;;
        false) commit= ;;
        *) echo "::error::against is true or false" && exit 2 ;;
        esac
        echo "commit=$commit" >>"$GITHUB_OUTPUT"

    - name: Check
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # The command inherits these, so none may have a name that the job or a makefile could be using.
      env:
        TICKSHOT_ACTION_BIN: ${{ steps.build.outputs.bin }}
        TICKSHOT_ACTION_RUN: ${{ inputs.run }}
        TICKSHOT_BASE: ${{ steps.base.outputs.commit }}
        TICKSHOT_OUT: ${{ steps.build.outputs.out }}
        TICKSHOT_SHARD: ${{ inputs.shard || env.TICKSHOT_SHARD }}
        TICKSHOT_UPDATE: "0"
      run: |
        # On Windows, pwd gives the form of the path that PATH needs.
        PATH=$(cd "$TICKSHOT_ACTION_BIN" && pwd):$PATH
        usual='go test ./...'
        [[ -z $TICKSHOT_BASE ]] || usual='tickshot run --against "$TICKSHOT_BASE"'
        status=0
        "$BASH" -eo pipefail -c "${TICKSHOT_ACTION_RUN:-$usual}" || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"

    - name: Prepare the reports
      id: prepare
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BIN: ${{ steps.build.outputs.bin }}
        OUT: ${{ steps.build.outputs.out }}
        NAME: ${{ inputs.name }}
        STATUS: ${{ steps.check.outputs.status }}
        GOLDENS: ${{ inputs.goldens }}
        GITHUB_TOKEN: ${{ inputs.token }}
        TICKSHOT_SHARD: ${{ inputs.shard || env.TICKSHOT_SHARD }}
      run: |
        "$BIN/tickshot" ci prepare "$OUT" --name="$NAME" --status="$STATUS" --goldens="$GOLDENS"

    # GitHub refuses this one if a picture's name has a colon, say. The steps below still run.
    - name: Upload the output folder
      id: artifact
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: |
          ${{ steps.build.outputs.out }}
          !${{ steps.build.outputs.out }}/pull-request
        include-hidden-files: true
        overwrite: true
        retention-days: ${{ inputs.retention-days }}

    # An unzipped artifact takes its file's name, but overwrite goes by the input: they must agree.
    - name: Upload the report
      id: page
      if: ${{ !cancelled() && steps.prepare.outputs.page != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}.html
        path: ${{ steps.prepare.outputs.page }}
        archive: false
        overwrite: true
        retention-days: ${{ inputs.retention-days }}

    - name: Upload the base-against-head report
      id: base-page
      if: ${{ !cancelled() && steps.prepare.outputs.base-page != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}-base.html
        path: ${{ steps.prepare.outputs.base-page }}
        archive: false
        overwrite: true
        retention-days: ${{ inputs.retention-days }}

    - name: Upload the base-against-head pictures
      if: ${{ !cancelled() && steps.prepare.outputs.base != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}-base
        path: ${{ steps.prepare.outputs.base }}
        overwrite: true
        retention-days: ${{ inputs.retention-days }}

    # This step gives the verdict.
    - name: Publish
      if: ${{ !cancelled() && steps.prepare.outputs.junit != '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BIN: ${{ steps.build.outputs.bin }}
        OUT: ${{ steps.build.outputs.out }}
        COMMENT: ${{ inputs.comment }}
        GITHUB_TOKEN: ${{ inputs.token }}
        ARTIFACT_URL: ${{ steps.artifact.outputs.artifact-url }}
        REPORT_URL: ${{ steps.page.outputs.artifact-url }}
        BASE_URL: ${{ steps.base-page.outputs.artifact-url }}
      run: |
        "$BIN/tickshot" ci publish "$OUT" --comment="${COMMENT:-false}" \
          --artifact-url="$ARTIFACT_URL" --report-url="$REPORT_URL" --base-url="$BASE_URL"
