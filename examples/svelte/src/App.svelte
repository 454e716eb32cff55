<script lang="ts">
  import { setContext } from 'svelte';
  import { rendererOf } from './renderer';
  import Weather from './Weather.svelte';

  let outcome = $state('none');
  let isFahrenheit = $state(false);
  setContext('unit', () => (isFahrenheit ? 'F' : 'C'));
  const renderers = { weather: rendererOf(Weather) };
</script>

<label><input type="checkbox" bind:checked={isFahrenheit} /> Fahrenheit</label>
<p>Last run: {outcome}</p>
<agent-chat
  src="/api/agent"
  image-hosts="self"
  maxTokens={500}
  {renderers}
  onagent-run-end={(event) => (outcome = event.detail.status)}
></agent-chat>
