#include "readers/perfetto/sl-perfetto-private.h"

/* The names that Perfetto's .proto files give to the commoner kinds that are not drawn. */

typedef struct
{
  guint32 kind;
  const char *name;
} Kind;

static const Kind packets[] = {
  { 4, NULL },
  { 5, NULL },
  { 7, "sys_stats" },
  { 9, "process_stats" },
  { 33, NULL },
  { 34, NULL },
  { 35, NULL },
  { 36, NULL },
  { 37, "profile_packet" },
  { 38, "battery" },
  { 39, "android_log" },
  { 40, "power_rails" },
  { 45, NULL },
  { 46, "trigger" },
  { 47, NULL },
  { 48, NULL },
  { 49, "perfetto_metatrace" },
  { 51, NULL },
  { 52, "gpu_counter_event" },
  { 53, "gpu_render_stage_event" },
  { 54, "streaming_profile_packet" },
  { 56, "heap_graph" },
  { 57, "graphics_frame_event" },

  { 62, "vulkan_memory_event" },
  { 63, "gpu_log" },
  { 64, "deobfuscation_mapping" },
  { 65, "vulkan_api_event" },
  { 67, NULL },
  { 68, "smaps_packet" },
  { 70, NULL },
  { 71, "gpu_mem_total_event" },
  { 72, NULL },
  { 73, "memory_tracker_snapshot" },
  { 76, "frame_timeline_event" },
  { 78, NULL },
  { 82, NULL },
  { 84, "statsd_atom" },
  { 86, NULL },
  { 88, "network_packet" },
  { 89, NULL },
  { 90, NULL },
  { 91, "entity_state_residency" },
  { 92, "network_packet_bundle" },
  { 95, "etw_events" },
  { 99, "v8_js_code" },
  { 104, "protolog_message" },
  { 107, NULL },
  { 117, "generic_kernel_task_state_event" },
  { 118, "generic_kernel_cpu_freq_event" },
  { 124, NULL },
  { 126, NULL },
  { 135, "stack_sample" },
};

static const Kind ftrace_events[] = {
  { 12, "cpu_frequency_limits" },
  { 14, "clock_enable" },
  { 15, "clock_disable" },
  { 16, "clock_set_rate" },
  { 18, "sched_blocked_reason" },
  { 19, "sched_cpu_hotplug" },
  { 21, "ipi_entry" },
  { 22, "ipi_exit" },
  { 23, "ipi_raise" },
  { 24, "softirq_entry" },
  { 25, "softirq_exit" },
  { 26, "softirq_raise" },
  { 35, "lowmemory_kill" },
  { 36, "irq_handler_entry" },
  { 37, "irq_handler_exit" },
  { 41, "ext4_da_write_begin" },
  { 42, "ext4_da_write_end" },
  { 43, "ext4_sync_file_enter" },
  { 44, "ext4_sync_file_exit" },
  { 45, "block_rq_issue" },
  { 46, "mm_vmscan_direct_reclaim_begin" },
  { 47, "mm_vmscan_direct_reclaim_end" },
  { 48, "mm_vmscan_kswapd_wake" },
  { 49, "mm_vmscan_kswapd_sleep" },
  { 50, "binder_transaction" },
  { 51, "binder_transaction_received" },
  { 52, "binder_set_priority" },
  { 53, "binder_lock" },
  { 54, "binder_locked" },
  { 55, "binder_unlock" },
  { 56, "workqueue_activate_work" },
  { 57, "workqueue_execute_end" },
  { 58, "workqueue_execute_start" },
  { 59, "workqueue_queue_work" },
  { 67, "cgroup_attach_task" },
  { 80, "tracing_mark_write" },
  { 97, "mm_filemap_add_to_page_cache" },
  { 98, "mm_filemap_delete_from_page_cache" },
  { 113, "suspend_resume" },
  { 125, "block_rq_complete" },
  { 126, "block_rq_insert" },
  { 237, "sched_process_exec" },
  { 238, "sched_process_exit" },
  { 239, "sched_process_fork" },
  { 313, "rss_stat" },
  { 314, "ion_heap_shrink" },
  { 315, "ion_heap_grow" },
  { 316, "fence_init" },
  { 319, "fence_signaled" },
  { 320, "clk_enable" },
  { 321, "clk_disable" },
  { 322, "clk_set_rate" },
  { 323, "binder_transaction_alloc_buf" },
  { 324, "signal_deliver" },
  { 325, "signal_generate" },
  { 326, "oom_score_adj_update" },
  { 328, "mm_event_record" },
  { 329, "sys_enter" },
  { 330, "sys_exit" },
  { 331, "zero" },
  { 332, "gpu_frequency" },
  { 333, "sde_tracing_mark_write" },
  { 335, "ion_stat" },
  { 340, "gpu_mem_total" },
  { 341, "thermal_temperature" },
  { 342, "cdev_update" },
  { 348, "dpu_tracing_mark_write" },
  { 349, "g2d_tracing_mark_write" },
  { 350, "mali_tracing_mark_write" },
  { 351, "dma_heap_stat" },
  { 353, "sched_pi_setprio" },
  { 359, "rss_stat_throttled" },
  { 360, "netif_receive_skb" },
  { 361, "net_dev_xmit" },
  { 414, "dma_fence_init" },
  { 415, "dma_fence_emit" },
  { 416, "dma_fence_signaled" },
  { 417, "dma_fence_wait_start" },
  { 418, "dma_fence_wait_end" },
  { 437, "funcgraph_entry" },
  { 438, "funcgraph_exit" },
  { 485, "binder_command" },
  { 486, "binder_return" },
  { 488, "gpu_work_period" },
  { 491, "sched_migrate_task" },
};

static char *
dup_name (const Kind *kinds, gsize count, const char *prefix, guint32 kind)
{
  for (gsize i = 0; i < count; i++)
    if (kinds[i].kind == kind)
      return g_strdup (kinds[i].name);
  return g_strdup_printf ("%s_%u", prefix, kind);
}

char *
sl_packet_kind_dup_name (guint32 kind)
{
  return dup_name (packets, G_N_ELEMENTS (packets), "packet", kind);
}

char *
sl_ftrace_kind_dup_name (guint32 kind)
{
  return dup_name (ftrace_events, G_N_ELEMENTS (ftrace_events), "ftrace_event", kind);
}
