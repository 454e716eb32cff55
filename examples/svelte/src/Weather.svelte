<script lang="ts">
  import type { ToolPart } from 'agent-ui-elements';
  import { getContext } from 'svelte';
  import { describeWeather, type Unit } from './forecast';

  const { part }: { part: ToolPart } = $props();
  const unit = getContext<() => Unit>('unit');
</script>

<p class="weather">{describeWeather(part, unit())}</p>
