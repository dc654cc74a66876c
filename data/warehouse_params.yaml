# The costmaps of the warehouse robot, as Nav2 reads them: 0.3 m radius, a planar lidar 0.2 m above the
# floor, and a depth camera for what lies below the lidar's scan.

local_costmap:
  local_costmap:
    ros__parameters:
      global_frame: odom
      update_frequency: 5.0
      rolling_window: true
      width: 3
      height: 3
      resolution: 0.05
      robot_radius: 0.3
      plugins: [lidar_layer, camera_layer, inflation_layer]
      lidar_layer:
        plugin: "nav2_costmap_2d::ObstacleLayer"
        observation_sources: scan
        scan:
          topic: /scan
          data_type: LaserScan
          clearing: true
          inf_is_valid: true
          max_obstacle_height: 2.0
          obstacle_max_range: 2.5
          raytrace_max_range: 3.0
      camera_layer:
        plugin: "spatio_temporal_voxel_layer/SpatioTemporalVoxelLayer"
        voxel_decay: 5.0
        decay_model: 0
        voxel_size: 0.05
        combination_method: 1
        observation_sources: camera
        camera:
          topic: /camera/obstacles
          data_type: PointCloud2
          clear_after_reading: true
          filter: "passthrough"
          min_obstacle_height: 0.02
          max_obstacle_height: 0.18
          obstacle_range: 1.2
      inflation_layer:
        plugin: "nav2_costmap_2d::InflationLayer"
        inflation_radius: 0.55
        cost_scaling_factor: 3.0

global_costmap:
  global_costmap:
    ros__parameters:
      global_frame: map
      update_frequency: 1.0
      resolution: 0.05
      robot_radius: 0.3
      track_unknown_space: true
      plugins: [static_layer, lidar_layer, inflation_layer]
      static_layer:
        plugin: "nav2_costmap_2d::StaticLayer"
      lidar_layer:
        plugin: "nav2_costmap_2d::ObstacleLayer"
        observation_sources: scan
        scan:
          topic: /scan
          data_type: LaserScan
          clearing: true
          inf_is_valid: true
          max_obstacle_height: 2.0
          obstacle_max_range: 2.5
          raytrace_max_range: 3.0
      inflation_layer:
        plugin: "nav2_costmap_2d::InflationLayer"
        inflation_radius: 0.55
        cost_scaling_factor: 3.0
