//! What `services/devices.toml` says.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::boot::Tier;

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DeviceLimits")]
#[serde(default)]
pub struct Devices {
    /// They come before Matchlock's own.
    pub rules: Vec<DeviceRule>,
    /// For a device that no rule gives them.
    pub tier: Option<Tier>,
    pub fps: Option<u32>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DeviceRule {
    /// It fits a device that any of these patterns does.
    pub models: Vec<String>,
    pub gpus: Vec<String>,
    pub tier: Option<Tier>,
    pub fps: Option<u32>,
    /// The features that it switches off.
    pub off: Vec<String>,
}
