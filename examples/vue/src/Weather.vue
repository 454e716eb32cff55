<script setup lang="ts">
import type { ToolPart } from 'agent-ui-elements';
import { describeWeather, type Unit } from './forecast';

defineProps<{ part: ToolPart; unit: Unit }>();
</script>

<template>
  <p class="weather">{{ describeWeather(part, unit) }}</p>
</template>
