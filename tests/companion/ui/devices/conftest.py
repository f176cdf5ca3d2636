from tests.devices.conftest import rig

__all__ = ["rig"]
