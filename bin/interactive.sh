# shellcheck shell=bash disable=SC2154
# The shell and the Jupyter kernel. Sourced by bin/navlab, which sets home, jar, java and heap.
absolute() { echo "$(CDPATH='' cd -P "$(dirname "$1")" && pwd)/$(basename "$1")"; }
json() { printf '"%s"' "$(printf %s "$1" | sed 's/[\\"]/\\&/g')"; }

jar=$(absolute "$jar")
imports=$(absolute "$home/bin/imports.jsh")
ijava=${NAVLAB_IJAVA:-$(dirname "$jar")/ijava.jar}
# A lesson spends its time in javac, and takes half the processor time without the optimising compiler.
jvm=("$java" "$heap" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:-UsePerfData -ea -Djava.awt.headless=true -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US)
# Shift+Tab reaches into JShell, to add navlab's sources to those that it reads Javadoc from.
kernel=(--add-opens jdk.jshell/jdk.jshell=ALL-UNNAMED -XX:MetaspaceSize=128m -Xlog:disable -Djava.util.logging.config.file=/dev/null
  -cp "$jar:$ijava" io.github.navlab.notebook.Kernel)
archive=${jar%/*}/kernel.jsa

case "$1 ${2:-}" in
  "shell -h" | "shell --help")
    echo "Usage: navlab shell [SCRIPT.jsh]"
    echo "JShell with navlab loaded. Results print as text, and charts are saved as navlab-chart-N.png." ;;
  shell*) exec "${jvm[@]}" -cp "$jar" io.github.navlab.notebook.Shell "$imports" "${@:2}" ;;
  "kernel --connect")
    # Java ignores a class archive that was made for other jars or another Java.
    [ ! -f "$archive" ] || jvm+=("-XX:SharedArchiveFile=$archive")
    IJAVA_STARTUP_SCRIPT=$(<"$imports") exec "${jvm[@]}" "${kernel[@]}" "$3" ;;
  "kernel --exercises") exec "${jvm[@]}" -cp "$jar" io.github.navlab.notebook.AnswerKeys "${@:3}" ;;
  "kernel ")
    case $(uname) in Darwin) data=$HOME/Library/Jupyter ;; *) data=${XDG_DATA_HOME:-$HOME/.local/share}/jupyter ;; esac
    spec=${JUPYTER_DATA_DIR:-$data}/kernels/navlab
    mkdir -p "$spec" || exit 2
    cat >"$spec/kernel.json" <<JSON
{"display_name": "Java (navlab)", "language": "java", "interrupt_mode": "message",
 "argv": [$(json "$(absolute "$home/bin/navlab")"), "kernel", "--connect", "{connection_file}"],
 "env": {"JAVA_HOME": $(json "${JAVA_HOME:-}"), "NAVLAB_IJAVA": $(json "$ijava")}}
JSON
    # IJava runs magics before the rest of a cell, so the jar is there when the imports are compiled.
    printf '%%classpath "%s"\n%s\n%s\n' "$jar" "$(<"$imports")" 'io.github.navlab.notebook.Kernel.install(getKernelInstance());' >"$spec/navlab.jsh"
    if [ -w "${jar%/*}" ]; then # A rehearsal of a first cell saves its classes, from which kernels start faster.
      IJAVA_STARTUP_SCRIPT=$(<"$imports") "${jvm[@]}" "-XX:ArchiveClassesAtExit=$archive.$$" "${kernel[@]}" >/dev/null 2>&1 &&
        mv -f "$archive.$$" "$archive" || rm -f "$archive.$$"
    fi
    echo "Registered the kernel 'Java (navlab)' in $spec"
    echo "A stock IJava kernel loads navlab with: %load \"$spec/navlab.jsh\"" ;;
  *)
    echo "Usage: navlab kernel"
    echo "Registers the kernel in your own Jupyter, or under JUPYTER_DATA_DIR if that is set."
    echo "It takes a few seconds, to prepare a faster start. Run it again after you update navlab or Java."
    case $2 in -h | --help) ;; *) exit 2 ;; esac ;;
esac
exit
