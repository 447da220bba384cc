//! The routes that a studio adds. Matchlock will never have another under either of their paths.

use crate::{Access, Method, Route};

/// What is known of one. Its types are the studio's alone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outline {
    pub name: String,
    pub method: Method,
    pub access: Access,
    pub summary: Option<String>,
}

/// What all those of one method and one access share. The path has their `{name}`.
pub fn route(method: Method, access: Access) -> Route {
    let path =
        if access == Access::Admin { "/v1/admin/players/{id}/studio/{name}" } else { "/v1/studio/{name}" };
    Route { is_keyed: method.has_body(), ..Route::new("Studio", method, path, access).per_game() }
}

impl Outline {
    pub fn path(&self) -> String {
        route(self.method, self.access).path.replace("{name}", &self.name)
    }
}
