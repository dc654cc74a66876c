# The robot of aisle_run.mcap: a laser 0.25 m above the floor, and a depth camera for what lies under its scan.
local_costmap:
  local_costmap:
    ros__parameters:
      global_frame: odom
      robot_base_frame: base_link
      update_frequency: 5.0
      rolling_window: true
      width: 6
      height: 6
      resolution: 0.05
      robot_radius: 0.22
      plugins: [laser_layer, camera_layer, inflation_layer]
      laser_layer:
        plugin: nav2_costmap_2d::ObstacleLayer
        observation_sources: scan
        scan:
          topic: /scan
          data_type: LaserScan
          marking: true
          clearing: true
          inf_is_valid: false
          max_obstacle_height: 2.0
          obstacle_max_range: 2.5
          raytrace_max_range: 3.0
      camera_layer:
        plugin: spatio_temporal_voxel_layer/SpatioTemporalVoxelLayer
        voxel_size: 0.05
        voxel_decay: 15.0
        observation_sources: camera
        camera:
          topic: /camera
          data_type: PointCloud2
          marking: true
          clear_after_reading: true
          min_obstacle_height: 0.06
          max_obstacle_height: 0.25
          obstacle_range: 1.5
      inflation_layer:
        plugin: nav2_costmap_2d::InflationLayer
        inflation_radius: 0.4
        cost_scaling_factor: 5.0
