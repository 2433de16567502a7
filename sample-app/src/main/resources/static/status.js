// The panels for this node and for the fleet, which refresh themselves.
import { $, definitions, element, update } from './dom.js';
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
  ]));
  showText('node-problem', node.error ?? node.warning ?? '');
}

function showFleet({ holders = [], free, note = '', error = '' }) {
  showText('fleet-summary', free === undefined ? note : `Machine IDs: ${holders.length} in use, ${free} free`);
  showText('fleet-problem', error);
  update($('holders'), holders.map(({ machineId, datacenter, holder, state, since, until }) => {
    const id = datacenter === undefined ? machineId : `${machineId} in datacenter ${datacenter}`;
    const values = [id, holder, state, toSeconds(since), toSeconds(until)];
    return element('tr', ...values.map((value) => element('td', value)));
  }));
}

function showText(id, text) {
  update($(id), text ? [new Text(text)] : []);
}

/** Waits for each response before it asks again, so that responses cannot pile up or overtake. */
async function poll(url, showResponse) {
  showResponse(await request(url).catch((error) => ({ error: error.message })));
  setTimeout(() => poll(url, showResponse), REFRESH_MILLIS);
}

poll('actuator/idgen', showNode);
poll('actuator/idgenfleet', showFleet);
