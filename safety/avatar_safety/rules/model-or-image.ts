// ruleid: model-or-image-javascript
import Client from "@anthropic-ai/sdk";
// ruleid: model-or-image
const reply = await client.messages.create({ messages });
// ruleid: model-or-image-javascript
export function project(selfId: string, imageData: string) {}

import { sharpen } from "./sharpen";
export function describe(selfId: string, imageCount: number) {}
// ruleid: model-or-image-javascript
import { generateText } from 'ai';
import { rows } from "airtable";
