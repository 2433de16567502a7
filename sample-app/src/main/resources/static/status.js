// The panel beside the form, which refreshes itself.
import { $, definitions, update } from './dom.js';
import { request } from './server.js';

const REFRESH_MILLIS = 5000;

const toSeconds = (instant) => instant?.replace(/\.\d+/, '');

function showNode(node) {
  update($('node'), definitions([
    ['machine ID', node.machineId],
    ['datacenter', node.datacenter],
    ['source', node.source],
    ['store', node.store],
    ['lease ends', toSeconds(node.leaseEnd)],
    ['clock', node.clock?.state],
    ['layout', node.layout?.fields.map(({ bits }) => bits).join('/')],
    ['runs out', node.layout?.runsOut.slice(0, 10)],
    ['warning', node.warning],
    ['error', node.error],
  ]));
}

/** Waits for each response before it asks again, so that responses cannot pile up or overtake. */
async function poll(url, showResponse) {
  showResponse(await request(url).catch((error) => ({ error: error.message })));
  setTimeout(() => poll(url, showResponse), REFRESH_MILLIS);
}

poll('actuator/idgen', showNode);
