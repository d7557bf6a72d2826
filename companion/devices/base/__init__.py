"""What drivers are built from: base classes for their rig keys, threads, ports, pins and lights."""
