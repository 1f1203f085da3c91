//! `POST /api/admin/STEP`. A session is a bearer token and never a cookie, so another site's page has nothing to ride on.

use std::{net::IpAddr, sync::Arc};

use anyhow::{Result, bail};
use bytes::Bytes;
use selda_protocol::{AdminOrder, Code, Refusal};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use warp::{
    Filter,
    filters::BoxedFilter,
    http::{HeaderMap, HeaderValue, header},
    reply::Response,
};

use super::{Warrant, access};
use crate::{
    Relay,
    http::{answer, peer, with},
    rate::{Rate, ReadGate},
};

const BODY_BYTES: u64 = 16 << 10;
const REQUESTS: Rate = Rate { per_second: 5.0, burst: 60.0 };

#[derive(Deserialize)]
struct Applicant {
    wallet: String,
}

struct Call {
    step: String,
    address: IpAddr,
    headers: HeaderMap,
    body: Bytes,
}

pub fn routes(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let gate = Arc::new(ReadGate::new(&relay.config, "requests", REQUESTS, 2));
    let call = warp::path!("api" / "admin" / String).and(warp::post()).and(peer()).and(warp::header::headers_cloned());
    let call = call.and(warp::body::content_length_limit(BODY_BYTES)).and(warp::body::bytes());
    let call = call.map(|step, address, headers, body| Call { step, address, headers, body });
    let serve = move |call: Call, relay: Arc<Relay>| {
        let gate = gate.clone();
        async move {
            let mut response = answer(call.answer(&relay, &gate).await);
            response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
            response
        }
    };
    call.and(with(relay)).then(serve).boxed()
}

impl Call {
    fn read<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_slice(&self.body)
            .map_err(|cause| Code::BadMessage.because(format!("The body is refused: {cause}.")))
    }

    fn header(&self, name: header::HeaderName) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap_or_default())
    }

    async fn answer(&self, relay: &Relay, gate: &ReadGate) -> Result<Value> {
        let Some(site) = relay.config.site(self.header(header::ORIGIN), self.header(header::HOST)) else {
            bail!(Code::NotAllowed.because("This relay does not serve that origin."));
        };
        let _turn = gate.enter(self.address).await?;
        let token =
            self.header(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer ")).unwrap_or_default();
        Ok(match &*self.step {
            "challenge" => {
                relay.sign_ins.admit(self.address, "sign-ins from this address")?;
                let Applicant { wallet } = self.read()?;
                json!(access::challenge(relay, site, &wallet).await?)
            }
            "sign-in" => json!(access::sign_in(relay, &self.read()?).await?),
            "sign-out" => access::sign_out(relay, token).await.map(|()| json!({}))?,
            "view" => {
                access::admin(relay, token).await?;
                super::view(&relay.db, self.read()?).await?
            }
            "act" => {
                let admin = access::admin(relay, token).await?;
                let AdminOrder { key, why, action } = self.read()?;
                let warrant = Warrant::new(key, admin.to_string(), &why)?;
                json!(super::act(&relay.db, &relay.content, &warrant, action).await?)
            }
            _ => bail!(Code::NotFound.because("There is nothing here for that request.")),
        })
    }
}
