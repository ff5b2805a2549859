// The part of the observer's conformance test that runs in a page.
export { FrameStage } from '../../../sdk/frame-stage/frame-stage.js';
export { readBody } from '../../../sdk/observe/bodies.js';
export { newRecording } from '../../../sdk/record/new-recording.js';
export { Recorder } from '../../../sdk/record/recorder.js';
export { runFlow } from '../../../sdk/run/executor.js';
