"""A bleak backend whose "system Bluetooth" is bumble on a port, so that bleak's own classes meet the emulated dice."""

from contextlib import asynccontextmanager, closing
from functools import partial

from bleak import BleakClient, BleakScanner
from bleak.backends.characteristic import BleakGATTCharacteristic
from bleak.backends.client import BaseBleakClient
from bleak.backends.scanner import AdvertisementData, BaseBleakScanner
from bleak.backends.service import BleakGATTService, BleakGATTServiceCollection
from bumble.device import Peer

from devices import SystemPorts
from devices.pixels import radio
from devices.pixels.dongle import Dongle


class Scanner(BaseBleakScanner):
    dongle = None

    def __init__(self, detection_callback, service_uuids, *_, **__):
        super().__init__(detection_callback, service_uuids)

    async def start(self):
        await self.dongle.scan(self._seen)

    async def stop(self):
        await self.dongle.stop_scanning()

    def _seen(self, advert):
        data = AdvertisementData(advert.name, dict(advert.manufacturer_data), {}, [], None, -50, ())
        device = self.create_or_update_device(advert.address, advert.address, advert.name, advert.handle, data)
        self.call_detection_callbacks(device, data)


class Client(BaseBleakClient):
    def __init__(self, device, *_, **arguments):
        super().__init__(device, **arguments)
        self._address = device.details

    async def connect(self, pair, **_):
        self._connection = await Scanner.dongle._device.connect(self._address)
        self._connection.on("disconnection", lambda _: self._disconnected_callback())
        peer, self.services = Peer(self._connection), BleakGATTServiceCollection()
        await peer.request_mtu(247)
        for found in await peer.discover_services():
            self.services.add_service(service := BleakGATTService(found, found.handle, str(found.uuid).lower()))
            for part in await found.discover_characteristics():
                uuid = str(part.uuid).lower()
                self.services.add_characteristic(BleakGATTCharacteristic(part, part.handle, uuid, [], int, service))

    async def disconnect(self):
        await self._connection.disconnect()

    async def write_gatt_char(self, characteristic, data, response):
        await characteristic.obj.write_value(data, response)

    async def start_notify(self, characteristic, callback, **_):
        await characteristic.obj.subscribe(callback)

    is_connected = True


Client.__abstractmethods__ = frozenset()  # the rest is never called


def install(monkeypatch, port_name):
    @asynccontextmanager
    async def powered(_radio):
        with closing(SystemPorts().open(port_name, 1_000_000)) as port:
            Scanner.dongle = Dongle(port)
            async with Scanner.dongle.powered():
                yield

    monkeypatch.setattr(radio.OwnRadio, "powered", powered)
    monkeypatch.setattr(radio, "BleakScanner", partial(BleakScanner, backend=Scanner))
    monkeypatch.setattr(radio, "BleakClient", partial(BleakClient, backend=Client))
