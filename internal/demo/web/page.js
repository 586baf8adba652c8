// All HTML that is inserted here was drawn, and escaped, by the server.

const [members, scroller, messages, problem, examples, composer, box, suggestions, modal] =
  ['members', 'scroller', 'messages', 'problem', 'examples', 'composer', 'box', 'suggestions', 'modal']
    .map((id) => document.getElementById(id));

const member = () => members.querySelector(':checked').value;
const stopped = 'The demo is not running. Start it again, and open the address that it prints.';

async function post(action, fields) {
  const response = await fetch(`/members/${member()}/${action}`, { method: 'POST', body: new URLSearchParams(fields) })
    .catch(() => { throw new Error(stopped); });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// act sends an interaction, shows the modal that it opens, and says whether it went through.
async function act(action, fields, complaints = problem) {
  complaints.textContent = '';
  try {
    modal.innerHTML = await (await post(action, fields)).text();
    if (modal.innerHTML) modal.showModal();
    else modal.close();
    return true;
  } catch (error) {
    complaints.textContent = error.message;
    return false;
  }
}

// Messages

let stream;

function listen() {
  stream?.close();
  // A browser allows a site only six connections, so a hidden tab gives up its own.
  if (document.hidden) return;
  stream = new EventSource(`/members/${member()}/messages`);
  stream.onopen = () => { problem.textContent = ''; };
  stream.onerror = () => { problem.textContent = stopped; };
  stream.onmessage = (event) => show(JSON.parse(event.data));
}

function show({ order, changed }) {
  for (const old of [...messages.children]) {
    if (!order.includes(old.dataset.id)) old.remove();
  }
  order.forEach((id, i) => {
    if (!changed[id]) return;
    const old = document.getElementById(`message-${id}`);
    const focused = old?.contains(document.activeElement) && document.activeElement;
    const fresh = document.createRange().createContextualFragment(changed[id]).firstElementChild;
    for (const embed of fresh.querySelectorAll('[data-colour]')) embed.style.borderColor = embed.dataset.colour;
    old?.remove();
    messages.insertBefore(fresh, messages.children[i]);
    if (focused) {
      const same = [...fresh.querySelectorAll('button')].find((button) => button.textContent === focused.textContent);
      (same ?? fresh).focus({ preventScroll: true });
    }
  });
  tellTimes();
  messages.dataset.viewer = member();
}

const relative = new Intl.RelativeTimeFormat('en');
const units = [['day', 86400], ['hour', 3600], ['minute', 60], ['second', 1]];

function tellTimes() {
  for (const time of messages.querySelectorAll('[data-clock]:empty')) {
    time.textContent = new Date(time.dataset.clock * 1000).toLocaleTimeString([], { timeStyle: 'short' });
  }
  for (const time of messages.querySelectorAll('[data-relative]')) {
    const seconds = time.dataset.relative - Date.now() / 1000;
    const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
    time.textContent = relative.format(Math.round(seconds / size), unit);
  }
}

messages.addEventListener('click', ({ target }) => {
  const button = target.closest('button');
  if (button) act('press', { message: button.closest('article').dataset.id, button: button.value });
});

// The message box

let asked = 0; // so that only the answer to the latest keystroke is shown

const highlighted = () => suggestions.querySelector('[aria-selected]');

function highlight(option) {
  highlighted()?.removeAttribute('aria-selected');
  box.setAttribute('aria-activedescendant', option?.id ?? '');
  option?.setAttribute('aria-selected', true);
  option?.scrollIntoView({ block: 'nearest' });
}

function offer(list) {
  asked++;
  const chosen = highlighted()?.dataset.text; // an arrow key may have beaten this answer
  suggestions.replaceChildren(...list.map(({ Label, Hint, Text }, i) => {
    const option = Object.assign(document.createElement('li'), { id: `suggestion-${i}`, role: 'option' });
    option.dataset.text = Text;
    option.append(Label, Object.assign(document.createElement('small'), { textContent: Hint }));
    return option;
  }));
  suggestions.hidden = list.length === 0;
  box.ariaExpanded = list.length > 0;
  highlight([...suggestions.children].find((option) => option.dataset.text === chosen));
}

async function suggest() {
  const mine = ++asked;
  const list = await post('suggest', { text: box.value }).then((response) => response.json(), () => null);
  if (mine === asked) offer(list ?? []);
}

function take(option) {
  box.value = option.dataset.text;
  offer([]);
  suggest();
}

async function run(text) {
  offer([]);
  scroller.scrollTop = 0;
  return act('run', { text });
}

box.addEventListener('input', () => {
  highlight(null);
  suggest();
});
box.addEventListener('blur', () => offer([]));
box.addEventListener('keydown', (event) => {
  if (suggestions.hidden || event.isComposing) return;
  const current = highlighted();
  if (event.key === 'ArrowDown') {
    highlight(current?.nextElementSibling ?? suggestions.firstElementChild);
  } else if (event.key === 'ArrowUp') {
    highlight(current?.previousElementSibling ?? suggestions.lastElementChild);
  } else if ((event.key === 'Tab' && !event.shiftKey) || (event.key === 'Enter' && current)) {
    take(current ?? suggestions.firstElementChild);
  } else if (event.key === 'Escape') {
    offer([]);
  } else {
    return;
  }
  event.preventDefault();
});

suggestions.addEventListener('mousedown', (event) => event.preventDefault()); // the box keeps the focus
suggestions.addEventListener('click', ({ target }) => target.closest('li') && take(target.closest('li')));
examples.addEventListener('click', ({ target }) => target.matches('button') && run(target.textContent));

composer.addEventListener('submit', async (event) => {
  event.preventDefault();
  const text = box.value;
  box.value = '';
  if (text.trim() && !(await run(text))) box.value ||= text;
});

// Modals

modal.addEventListener('click', ({ target }) => target.matches('[value=cancel]') && modal.close());
modal.addEventListener('close', () => {
  // After a click, Chromium gives the box its focus back but no caret, and drops what is typed.
  if (document.activeElement === box) box.select();
});
modal.addEventListener('submit', (event) => {
  event.preventDefault();
  scroller.scrollTop = 0;
  act('submit', new FormData(event.target), modal.querySelector('.problem'));
});

// Members

function switchMember() {
  box.placeholder = `Type a /command as ${member()}`;
  for (const example of examples.children) {
    example.textContent = example.textContent.replace(/@\w+/, member() === 'Ben' ? '@Ann' : '@Ben');
  }
  listen();
}

members.addEventListener('change', switchMember);
document.addEventListener('visibilitychange', listen);
setInterval(tellTimes, 1000);
switchMember();
