# A Nav2 parameter file with three common mistakes, for navlab lint to find.

local_costmap:
  local_costmap:
    ros__parameters:
      global_frame: odom
      rolling_window: true
      width: 3.0
      resolution: 0.05
      robot_radius: 0.3
      plugins: [lidar_layer, inflation_layer]
      lidar_layer:
        plugin: "nav2_costmap_2d::ObstacleLayer"
        observation_sources: scan
        scan: {topic: scan, clearing: true, inf_is_valid: true, max_obstacle_height: 2.0}
      inflation_layer:
        plugin: "nav2_costmap_2d::InflationLayer"

global_costmap:
  global_costmap:
    ros__parameters:
      resolution: 0.05
      robot_raduis: 0.3
      track_unknown_space: true
      plugins: [static_layer, inflation_layer]
      static_layer:
        plugin: "nav2_costmap_2d::StaticLayer"
      inflation_layer:
        plugin: "nav2_costmap_2d::InflationLayer"
