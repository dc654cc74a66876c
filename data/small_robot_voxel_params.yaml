# The small robot's camera on Nav2's own VoxelLayer, which clears by rays alone.
local_costmap:
  local_costmap:
    ros__parameters:
      update_frequency: 5.0
      rolling_window: true
      width: 3
      height: 3
      resolution: 0.05
      robot_radius: 0.12
      plugins: ["camera_layer", "inflation_layer"]
      camera_layer:
        plugin: "nav2_costmap_2d::VoxelLayer"
        z_resolution: 0.025
        z_voxels: 10
        min_obstacle_height: 0.02
        max_obstacle_height: 0.18
        observation_sources: camera
        camera:
          topic: /camera/obstacles
          data_type: "PointCloud2"
          clearing: true
          min_obstacle_height: 0.02
          max_obstacle_height: 0.18
          obstacle_max_range: 1.2
          raytrace_max_range: 1.5
      inflation_layer:
        plugin: "nav2_costmap_2d::InflationLayer"
        inflation_radius: 0.35
        cost_scaling_factor: 3.0
