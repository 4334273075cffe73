import numpy as np
import pytest
import torch

from bots import network as served
from bots.features import INPUTS
from hearts.refusal import Refusal
from training.device import DEVICE
from training.networks import MASTER, Networks, load_player


def assert_computes_as_served(network, path, tolerance):
    inputs = (torch.rand(8, network.stem.in_features, device=DEVICE) < 0.1).float()
    found = torch.cat([*network(inputs).values()], 1).detach().cpu().numpy()
    expected = served.load(path).batch(inputs.cpu().numpy())[:, : network.outputs.used]
    np.testing.assert_allclose(found, expected, atol=tolerance)


def test_the_shipped_networks_compute_here_as_in_the_server():
    for network, path in zip(Networks.load(MASTER), (served.PLAYER, served.CRITIC, served.OUTLOOK), strict=True):
        assert_computes_as_served(network, path, tolerance=1e-3)


def test_saved_networks_load_in_the_server_and_here(networks, tmp_path):
    networks.save(tmp_path / "player.npz")
    paths = [tmp_path / path.name for path in (served.PLAYER, served.CRITIC, served.OUTLOOK)]
    for network, loaded, path in zip(networks, Networks.load(str(paths[0])), paths, strict=True):
        assert_computes_as_served(network, path, tolerance=1e-3)  # stored as float16
        assert_computes_as_served(loaded, path, tolerance=1e-5)


@pytest.mark.parametrize(
    "content", [b"", b"not weights", b"PK\x03\x04 cut short", served.OUTLOOK.read_bytes()], ids=len
)
def test_a_file_that_is_no_player_is_refused(content, tmp_path):
    (tmp_path / "player.npz").write_bytes(content)
    with pytest.raises(Refusal, match=f"not a network of {INPUTS.size} inputs"):
        load_player(str(tmp_path / "player.npz"))
