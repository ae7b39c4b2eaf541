// A dashboard as its JSON has to look. Grafana's Panel leaves options untyped, so each kind of panel is
// tied to its own types here.
import type { Dashboard, FieldConfig, FieldConfigSource, Panel, RowPanel } from '@grafana/schema';
import type * as BarGauge from '@grafana/schema/dist/esm/raw/composable/bargauge/panelcfg/x/BarGaugePanelCfg_types.gen';
import type * as Heatmap from '@grafana/schema/dist/esm/raw/composable/heatmap/panelcfg/x/HeatmapPanelCfg_types.gen';
import type * as Stat from '@grafana/schema/dist/esm/raw/composable/stat/panelcfg/x/StatPanelCfg_types.gen';
import type * as Table from '@grafana/schema/dist/esm/raw/composable/table/panelcfg/x/TablePanelCfg_types.gen';
import type * as TimeSeries from '@grafana/schema/dist/esm/raw/composable/timeseries/panelcfg/x/TimeSeriesPanelCfg_types.gen';

// JSON holds an enum's value, where TypeScript asks for its member.
type Json<T> = T extends string ? `${T}` : T extends object ? { [K in keyof T]: Json<T[K]> } : T;

type PanelOf<Type, Options, Custom> = Omit<Panel, 'type' | 'options' | 'fieldConfig'> & {
  type: Type;
  options: Options;
  fieldConfig: Omit<FieldConfigSource, 'defaults'> & { defaults: Omit<FieldConfig, 'custom'> & { custom?: Custom } };
};

export type DashboardJson = Json<
  Omit<Dashboard, 'panels'> & {
    panels: Array<
      | RowPanel
      | PanelOf<'bargauge', BarGauge.Options, never>
      | PanelOf<'heatmap', Heatmap.Options, Heatmap.FieldConfig>
      | PanelOf<'stat', Stat.Options, never>
      | PanelOf<'table', Table.Options, Table.FieldConfig>
      | PanelOf<'timeseries', TimeSeries.Options, TimeSeries.FieldConfig>
    >;
  }
>;
