//! Accounts, and requests in someone's name.

use super::{Answer, Player, Server, Value, json};

pub(crate) const PASSWORD: &str = "correct horse";

pub(crate) fn credentials(name: &str) -> Value {
    json!({"name": name, "password": PASSWORD})
}

/// The value for `Authorization`.
pub(crate) fn bearer(token: &Value) -> String {
    format!("Bearer {}", token.as_str().unwrap())
}

impl Server {
    /// The token of a new account.
    pub(crate) fn register(&self, name: &str) -> Value {
        self.post("/api/register", &credentials(name)).ok()["token"].take()
    }

    /// A new account, with one connection.
    pub(crate) async fn account(&self, name: &str) -> Player {
        self.with_token(&self.register(name)).await
    }

    /// A request such as `GET /api/me`, by whoever has this token.
    pub(crate) fn call(&self, token: &Value, route: &str, body: Value) -> Answer {
        let (method, path) = route.split_once(' ').unwrap();
        let body = body.as_object().map_or(String::new(), |_| body.to_string());
        self.request(method, path, &[("authorization", &bearer(token))], body)
    }
}

impl Player {
    pub(crate) fn token(&self) -> &Value {
        &self.welcome["token"]
    }

    pub(crate) fn id(&self) -> &str {
        self.welcome["player"]["id"].as_str().unwrap()
    }
}
