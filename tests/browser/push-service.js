// A push service on loopback, and the browser's side of a subscription to it (RFC 8291, RFC 8292).

import assert from "node:assert/strict";
import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  verify,
} from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { eventually } from "./visitor.js";

export class PushService {
  #server = createServer(async (request, response) => {
    this.#posts.push({ headers: request.headers, body: await buffer(request) });
    response.writeHead(201).end();
  });
  #posts = [];
  #keys = createECDH("prime256v1");
  #secret = randomBytes(16);

  async open() {
    this.#keys.generateKeys();
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  /** Puts this service in the place of the browser's own. */
  async serve({ page }) {
    const keys = {
      p256dh: this.#keys.getPublicKey("base64url"),
      auth: this.#secret.toString("base64url"),
    };
    await page.context().grantPermissions(["notifications"]);
    await page
      .context()
      .addInitScript(
        (subscription) =>
          (PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription })),
        { endpoint: `${this.url}/device`, keys },
      );
  }

  /** The next message, once its sender's signature is checked. */
  async next() {
    await eventually(() => assert.ok(this.#posts.length > 0, "a notification"));
    const { headers, body } = this.#posts.shift();
    this.#checkSender(headers.authorization);
    return JSON.parse(this.#decrypt(body));
  }

  #checkSender(authorization) {
    const [, signed, signature, sender] = authorization.match(/^vapid t=(.+)\.([^.]+), ?k=(.+)$/);
    const point = Buffer.from(sender, "base64url");
    const [x, y] = [1, 33].map((from) => point.toString("base64url", from, from + 32));
    const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
    assert.ok(
      verify(
        "sha256",
        Buffer.from(signed),
        { key, dsaEncoding: "ieee-p1363" },
        Buffer.from(signature, "base64url"),
      ),
    );
    assert.equal(JSON.parse(Buffer.from(signed.split(".")[1], "base64url")).aud, this.url);
  }

  #decrypt(body) {
    const [salt, sender] = [body.subarray(0, 16), body.subarray(21, 86)];
    const info = Buffer.concat([Buffer.from("WebPush: info\0"), this.#keys.getPublicKey(), sender]);
    const shared = hkdfSync("sha256", this.#keys.computeSecret(sender), this.#secret, info, 32);
    const derive = (what, length) =>
      Buffer.from(
        hkdfSync("sha256", Buffer.from(shared), salt, `Content-Encoding: ${what}\0`, length),
      );
    const cipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12));
    cipher.setAuthTag(body.subarray(-16));
    const padded = Buffer.concat([cipher.update(body.subarray(86, -16)), cipher.final()]);
    return padded.subarray(0, padded.lastIndexOf(2));
  }
}
