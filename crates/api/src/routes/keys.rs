//! The keys that sign passes.

use crate::keys::*;

routes! {
    Admin Get "/v1/admin/keys": ListKeys -> SigningKeys;
    Admin Post "/v1/admin/keys": RotateKey -> SigningKeys;
}
