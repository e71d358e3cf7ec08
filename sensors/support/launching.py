"""Which Chromium is started, and how."""

import os
import shutil
from typing import Any

HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# WebRTC's datagrams would go round the proxy. The headless shell knows the first name, and a full Chromium the second.
_FENCED = [f"--{force}webrtc-ip-handling-policy=disable_non_proxied_udp" for force in ("force-", "")]
# For every new context, Chromium starts a spare process, and a full one renders its address bar's pop-ups. For every
# page it builds a new frame. The flag replaces Playwright's own list, so those of its entries that bear on pages or on
# the network are repeated.
_FEATURES_OFF = (
    "SpareRendererForSitePerProcess,RenderDocument,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,"
    "AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,Translate,"
    "Reporting,NetworkErrorLogging"  # These post on a page's behalf, unseen by any interception.
)


def launch_options(*, headed: bool = False) -> dict[str, Any]:
    """`SURVEYOR_CHROMIUM`, else a Chromium on PATH, else Playwright's own. The headless shell opens contexts faster."""
    names = _BROWSERS if headed else (*HEADLESS_SHELLS, *_BROWSERS)
    found = os.environ.get("SURVEYOR_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    arguments = [*_QUIET, *_FENCED, f"--disable-features={_FEATURES_OFF}"]
    return {"args": arguments} | ({"executable_path": found} if found else {})
