//! A tab, used as a person does: by what its buttons and fields are called, with a pointer and keys.

use std::thread::sleep;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use matchlock_core::shorten;
use serde_json::{Value, json};

use super::chromium::Chromium;
use super::step::Action;
use crate::server::failure::{Failure, Result};

const PROBE: &str = include_str!("probe.js");

const BUTTONS: &[&str] =
    &["button", "link", "tab", "checkbox", "radio", "switch", "menuitem", "DisclosureTriangle"];
const FIELDS: &[&str] = &["textbox", "searchbox", "spinbutton"];

const LOOK_AGAIN: Duration = Duration::from_millis(100);

/// What was looked for, or what there was in its place.
type Look<T> = Result<std::result::Result<T, String>>;

pub struct Page {
    chromium: Chromium,
    patience: Duration,
}

impl Page {
    pub fn open(
        mut chromium: Chromium,
        url: &str,
        [width, height]: [u64; 2],
        patience: Duration,
    ) -> Result<Self> {
        let tab = chromium.call("Target.createTarget", json!({ "url": "about:blank" }))?;
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        chromium.session = Some(chromium.call("Target.attachToTarget", attach)?["sessionId"].take());
        let window = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        for (method, params) in [
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Inspector.enable", json!({})),
            ("Emulation.setDeviceMetricsOverride", window),
            ("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })),
            ("Page.addScriptToEvaluateOnNewDocument", json!({ "source": PROBE })),
            ("Page.navigate", json!({ "url": url })),
        ] {
            if let Some(cause) = chromium.call(method, params)?["errorText"].as_str() {
                return Err(Failure::refused(format!("Chromium cannot open {url}: {cause}")));
            }
        }
        Ok(Self { chromium, patience })
    }

    pub fn perform(&mut self, action: &Action, screenshots: &mut Vec<(String, Vec<u8>)>) -> Result {
        match action {
            Action::Press(name, time) => {
                let spot = self.until(|page| page.reach("button", BUTTONS, name, "aim"))?;
                for (kind, after) in
                    [("mouseMoved", None), ("mousePressed", Some(*time)), ("mouseReleased", None)]
                {
                    let button = if kind == "mouseMoved" { "none" } else { "left" };
                    let event = json!({
                        "type": kind, "x": spot["x"], "y": spot["y"], "button": button, "clickCount": 1,
                    });
                    self.chromium.call("Input.dispatchMouseEvent", event)?;
                    sleep(after.unwrap_or_default());
                }
            }
            Action::Type { text, field } => {
                self.until(|page| page.reach("field", FIELDS, field, "select"))?;
                self.chromium.call("Input.insertText", json!({ "text": text }))?;
            }
            Action::Keys(keys, time) => {
                for key in keys {
                    self.chromium.call("Input.dispatchKeyEvent", key.event(true))?;
                }
                sleep(*time);
                for key in keys {
                    self.chromium.call("Input.dispatchKeyEvent", key.event(false))?;
                }
            }
            Action::See(words) => self.until(|page| {
                let text = spaced(page.probe("text")?.as_str().unwrap_or_default());
                Ok(fold(&text).contains(&fold(words)).then_some(()).ok_or(format!("the page said: {text}")))
            })?,
            Action::Screen(name) => self.until(|page| {
                let shown: Vec<String> = serde_json::from_value(page.probe("screens")?).unwrap_or_default();
                Ok(shown
                    .contains(name)
                    .then_some(())
                    .ok_or(format!("the screens shown were {}", listed(&shown))))
            })?,
            Action::Wait(time) => sleep(*time),
            Action::Screenshot(title) => screenshots.push((title.clone(), self.screenshot()?)),
        }
        Ok(())
    }

    pub fn screenshot(&mut self) -> Result<Vec<u8>> {
        let answer = self.chromium.call("Page.captureScreenshot", json!({ "format": "png" }))?;
        Ok(BASE64_STANDARD.decode(answer["data"].as_str().unwrap_or_default())?)
    }

    /// In milliseconds, for as long as a match or a replay was on the screen.
    pub fn frame_times(&mut self) -> Result<Vec<f64>> {
        Ok(serde_json::from_value(self.probe("frames")?)?)
    }

    /// The first that the page has reported, or else has not caught.
    pub fn fault(&mut self) -> Option<String> {
        let reported = self.probe("fault").ok().and_then(|fault| fault.as_str().map(Into::into));
        reported.or(self.chromium.exception.take())
    }

    fn until<T>(&mut self, look: impl Fn(&mut Self) -> Look<T>) -> Result<T> {
        let began = Instant::now();
        loop {
            match look(self)? {
                Ok(found) => return Ok(found),
                Err(seen) if began.elapsed() >= self.patience => {
                    return Err(Failure::refused(format!("after {} s, {seen}", self.patience.as_secs_f64())));
                }
                Err(_) => sleep(LOOK_AGAIN),
            }
        }
    }

    /// Null while the page is loading.
    fn probe(&mut self, function: &str) -> Result<Value> {
        let params =
            json!({ "expression": format!("globalThis.scenarioProbe?.{function}()"), "returnByValue": true });
        Ok(self.chromium.attempt("Runtime.evaluate", params)?.unwrap_or_default()["result"]["value"].clone())
    }

    /// Finds a control by the name that a screen reader gives it, or else the only one whose name begins with those
    /// words, and hands it to a function of the probe.
    fn reach(&mut self, what: &str, roles: &[&str], name: &str, function: &str) -> Look<Value> {
        let tree = self.chromium.attempt("Accessibility.getFullAXTree", json!({}))?.unwrap_or_default();
        let has_role = |node: &&Value| roles.iter().any(|role| node["role"]["value"] == *role);
        let nodes = tree["nodes"].as_array().into_iter().flatten().filter(|node| node["ignored"] != true);
        let controls: Vec<_> = nodes.filter(has_role).collect();
        let name_of = |node: &Value| spaced(node["name"]["value"].as_str().unwrap_or_default());
        let called = |fits: fn(&str) -> bool| -> Vec<&Value> {
            let is_so = |node: &&Value| fold(&name_of(node)).strip_prefix(&fold(name)).is_some_and(fits);
            controls.iter().copied().filter(is_so).collect()
        };
        let (exact, begun) = (called(str::is_empty), called(|rest| !rest.starts_with(char::is_alphanumeric)));
        let found = if exact.is_empty() && begun.len() == 1 { begun } else { exact };
        if found.is_empty() {
            let names: Vec<_> = controls.into_iter().map(name_of).filter(|name| !name.is_empty()).collect();
            return Ok(Err(format!("no one {what} had that name: there were {}", listed(&names))));
        }
        let is_off = |property: &Value| property["name"] == "disabled" && property["value"]["value"] == true;
        let is_on = |node: &&Value| !node["properties"].as_array().into_iter().flatten().any(is_off);
        let Some(node) = found.into_iter().find(is_on) else {
            return Ok(Err(format!("that {what} was disabled")));
        };

        let object =
            self.chromium.attempt("DOM.resolveNode", json!({ "backendNodeId": node["backendDOMNodeId"] }))?;
        let params = json!({
            "objectId": object.unwrap_or_default()["object"]["objectId"],
            "functionDeclaration": format!("function () {{ return scenarioProbe.{function}(this); }}"),
            "returnByValue": true,
        });
        let answer = self.chromium.attempt("Runtime.callFunctionOn", params)?.unwrap_or_default();
        let value = Some(answer["result"]["value"].clone()).filter(|value| !value.is_null());
        Ok(value.ok_or(format!("something covered that {what}")))
    }
}

fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A style may change a text's letter case, and a page puts marks of direction around a name.
fn fold(text: &str) -> String {
    spaced(text).replace(['\u{2066}', '\u{2067}', '\u{2068}', '\u{2069}'], "").to_lowercase()
}

fn listed(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("“{}”", shorten(name))).collect();
    if quoted.is_empty() { "none".to_owned() } else { quoted.join(", ") }
}
