// Signing in and out.

import type { Page } from "@playwright/test";

import { Item } from "./items";
import type { Form } from "./pages";
import type { Credentials } from "./settings";
import type { Tab } from "./tab";
import { Blocked } from "./trouble";
import { View } from "./views";

export type Door = new (tab: Tab) => SignInPage;

export abstract class SignInPage {
  /** A page that asks an anonymous visitor to sign in, and doesn't ask a user. */
  abstract readonly home: string;

  constructor(readonly tab: Tab) {}

  abstract form(): Promise<Form>;

  get page(): Page {
    return this.tab.page;
  }

  async leave(): Promise<void> {
    throw new Blocked("no way to sign out is known");
  }

  /** Submit the form. Whether that worked is for `signedIn` to say. */
  async signIn(credentials: Credentials): Promise<void> {
    const form = await this.form();
    await form.fill(new Item({ ...credentials }));
    this.tab.tokens = await this.tab.probe("tokens");
    await this.tab.browsing.bounds.signingIn(form.send, credentials);
    this.tab.username = credentials.username;
  }

  signOut(): Promise<void> {
    return this.tab.browsing.bounds.signingOut(() => this.leave());
  }

  async signedIn(): Promise<boolean> {
    const status = await this.tab.tryOpen(this.home);
    return status !== 401 && status !== 403 && !(await new View(this.tab).asksToSignIn());
  }
}
