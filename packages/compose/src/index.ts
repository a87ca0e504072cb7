/** Builds messages, on nodemailer's encoders. What is given as text stays text: no value can start a field or a part. */
export { type BodyPart, buildMessage, type Leaf, type Multipart } from './build-message.ts';
export { arrangeBody, composeMessage, type Composition } from './compose-message.ts';
export * from './fields.ts';
