// The server's routes for card sets.
import { request } from "../net/api.js";

/** @import { CardSet, SetCheck, SetConversion, SetOffer } from "../../protocol" */

/** In bytes. */
export const LARGEST_SET = 1 << 20;

/** @type {() => Promise<SetOffer>} */
export const fetchOffer = () => request("sets");

/** @type {(id: string) => Promise<CardSet>} */
export const fetchSetById = (id) => request(`sets/${encodeURIComponent(id)}`);

/** @type {(file: string) => Promise<SetCheck>} */
export const checkSet = (file) => request("sets/check", new Blob([file]));

/** @type {(file: Blob | string) => Promise<SetConversion>} */
export const convertSet = (file) => request("sets/convert", new Blob([file]));

/** Returns its id. @param {string} file @param {string} [passphrase] @returns {Promise<string>} */
export async function uploadSet(file, passphrase) {
  const headers = passphrase ? { "x-passphrase": encodeURIComponent(passphrase) } : undefined;
  return (await request("sets", new Blob([file]), headers)).set;
}
