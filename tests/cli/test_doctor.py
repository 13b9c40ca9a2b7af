import json
import sys
from importlib import metadata

from ohhell_lab.cli import doctor, main


def write(path, body):
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(body))


def test_a_good_installation_is_well(capsys):
    assert main(["doctor"]) == 0
    assert "the kernel starts and makes a table" in capsys.readouterr().out


def test_a_missing_and_an_old_package_are_named(monkeypatch, capsys):
    def version(name):
        if name == "anywidget":
            raise metadata.PackageNotFoundError(name)
        return "7.6.0"

    monkeypatch.setattr(metadata, "version", version)
    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert "anywidget is not installed" in said
    assert "ipywidgets 7.6.0 is too old" in said


def test_an_extension_that_is_switched_off_is_named(tmp_path):
    config = tmp_path / "jupyter_config_dir" / "labconfig" / "page_config.json"
    write(config, {"disabledExtensions": {"anywidget": True}})
    problems = [finding.what for finding in doctor.extensions() if finding.cure]
    assert problems == ["The extension anywidget is switched off."]


def test_the_server_extension_is_named_if_it_is_switched_off(tmp_path, monkeypatch):
    config = tmp_path / "first" / "jupyter_server_config.d" / "off.json"
    write(config, {"ServerApp": {"jpserver_extensions": {"ohhell_lab.cli.lab.extension": False}}})
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path / "first"))
    assert "server extension enable" in doctor.server_extension().cure


def test_a_kernel_without_the_package_is_named(tmp_path, monkeypatch):
    start = "import sys; sys.modules['ohhell_lab'] = None\n"
    start += "import ipykernel.kernelapp as k; k.launch_new_instance()"
    spec = {
        "argv": [sys.executable, "-c", start, "-f", "{connection_file}"],
        "display_name": "Other",
    }
    write(tmp_path / "other" / "kernels" / "python3" / "kernel.json", spec)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "other"))
    assert "may be another Python" in doctor.kernel().what
