// The panels for this node and for the fleet, which refresh themselves.
import { $, definitions, element, update } from './dom.js';
import { request } from './server.js';

const REFRESH_MILLIS = 5000;

const toSeconds = (instant) => instant?.replace(/\.\d+/, '');

let node = {};
let fleet = {};

/** Says that the lease store cannot be read, and whether IDs are still generated. */
export function storeProblem() {
  if (!fleet.refusal) return undefined;
  const generating = node.machineId !== undefined && !node.error;
  return fleet.refusal + (generating ? ' This node still generates IDs.' : '');
}

function showNode() {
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

function showFleet() {
  const { holders = [], free, note = '', error = '' } = fleet;
  showText('fleet-summary', free === undefined ? note : `Machine IDs: ${holders.length} in use, ${free} free`);
  showText('fleet-problem', storeProblem() ?? error);
  update($('holders'), holders.map(({ machineId, datacenter, holder, state, since, until }) => {
    const id = datacenter === undefined ? machineId : `${machineId} in datacenter ${datacenter}`;
    const row = element('tr', ...[id, holder, state, toSeconds(since), toSeconds(until)].map((value) => element('td', value)));
    if (machineId === node.machineId && datacenter === node.datacenter) row.cells[1].append(' ', element('mark', 'this node'));
    return row;
  }));
}

function showText(id, text) {
  update($(id), text ? [new Text(text)] : []);
}

/** Waits for each response before it asks again, so that responses cannot pile up or overtake. */
async function poll(url, keep) {
  keep(await request(url).catch(({ message, refusal }) => ({ error: message, refusal })));
  showNode();
  showFleet();
  dispatchEvent(new Event('status'));
  setTimeout(() => poll(url, keep), REFRESH_MILLIS);
}

poll('actuator/idgen', (response) => (node = response));
poll('actuator/idgenfleet', (response) => (fleet = response));
