# The local costmap of a small robot: a lidar, and a low depth camera for what lies under the lidar's plane.
local_costmap:
  local_costmap:
    ros__parameters:
      update_frequency: 5.0
      rolling_window: true
      width: 3
      height: 3
      resolution: 0.05
      robot_radius: 0.12
      plugins: ["lidar_layer", "camera_layer", "inflation_layer"]
      lidar_layer:
        plugin: "nav2_costmap_2d::ObstacleLayer"
        observation_sources: scan
        scan:
          topic: /scan
          data_type: "LaserScan"
          clearing: true
          inf_is_valid: true
          max_obstacle_height: 2.0
      camera_layer:
        plugin: "spatio_temporal_voxel_layer/SpatioTemporalVoxelLayer"
        voxel_decay: 5.0
        decay_model: 0
        voxel_size: 0.025
        combination_method: 1
        observation_sources: camera
        camera:
          topic: /camera/obstacles
          data_type: "PointCloud2"
          clear_after_reading: true
          filter: "passthrough"
          min_obstacle_height: 0.02
          max_obstacle_height: 0.18
          obstacle_range: 1.2
      inflation_layer:
        plugin: "nav2_costmap_2d::InflationLayer"
        inflation_radius: 0.35
        cost_scaling_factor: 3.0
