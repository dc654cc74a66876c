# shellcheck shell=bash disable=SC2154
# Saves the classes that sample runs load as a class-data archive, which halves Java's start-up. Sourced by
# bin/navlab, which sets home, jar, java, heap and archive. If it fails, the archive is left empty and is not used.
[ ! -t 2 ] || echo "navlab: preparing a faster start (once; about ten seconds)" >&2
(
  data=$(CDPATH='' cd -P "$home/data" && pwd)
  jar=$(CDPATH='' cd -P "${jar%/*}" && pwd)/navlab.jar
  archive=${jar%/*}/${archive##*/}
  mkdir "$archive.$$" && cd "$archive.$$" || exit
  sample() { "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$1${2##*/}.list" -jar "$jar" "$@" & }
  sample ape tum "$data/warehouse_truth.tum" "$data/warehouse_slam.tum" -a
  sample rpe --json "$data/warehouse_truth.tum" "$data/warehouse_slam.tum"
  sample traj bag2 "$data/warehouse_run.mcap" /odom /tf:map.odom
  sample traj mcap "$data/warehouse_run.mcap" --all_topics
  sample locate "$data/warehouse_graph.yaml" --poses "$data/warehouse_poses.csv" --fleet "$data/warehouse_fleet.yaml"
  sample decay "$data/small_robot_params.yaml"
  sample replay "$data/aisle_params.yaml" "$data/aisle_run.mcap" --no-advice
  sample map info "$data/warehouse_map.yaml"
  wait
  # Java 17 crashes on archiving a lambda whose interface is Java 5 bytecode, as picocli's are.
  grep -hv '^@lambda-proxy.*picocli' ./*.list | sed 's/ id: .*//' >classes
  "$java" "$heap" -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=draft -cp "$jar" || { rm -f draft && : >draft; }
  mv -f draft "$archive"
  ln -sf "$java" "$archive.java" # An archive serves only the Java that made it.
  rm -rf "$archive.$$"
) >/dev/null 2>&1
