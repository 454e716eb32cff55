<script setup lang="ts">
import { ref } from 'vue';
import { usePlaces } from './places';
import Weather from './Weather.vue';

const outcome = ref('none');
const isFahrenheit = ref(false);
const { places, renderer } = usePlaces();
const renderers = { weather: renderer };
</script>

<template>
  <label><input v-model="isFahrenheit" type="checkbox" /> Fahrenheit</label>
  <p>Last run: {{ outcome }}</p>
  <agent-chat
    src="/api/agent"
    :maxTokens="500"
    :renderers="renderers"
    @agent-run-end="outcome = $event.detail.status"
  />
  <Teleport v-for="[container, part] in places" :key="container.slot" :to="container">
    <Weather :part="part" :unit="isFahrenheit ? 'F' : 'C'" />
  </Teleport>
</template>
