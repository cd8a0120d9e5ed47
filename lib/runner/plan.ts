import type {
  CommonOptions,
  Evaluator,
  Model,
  OpenTask,
  Proposer,
  RunSpec,
  Services,
  Strategy,
} from '@/lib/core';

/** What it takes to ask a model about a problem. */
export interface AskingPlan {
  spec: RunSpec;
  task: OpenTask;
  options: CommonOptions;
  services: Services;
  model(name: string): Model;
}

/** What it takes to judge, which needs no strategy. */
export interface EvaluatorPlan extends AskingPlan {
  evaluator: Evaluator;
  evaluatorOptions: unknown;
}

/** A spec with every name in it looked up, and every option checked. */
export interface Plan extends EvaluatorPlan {
  strategy: Strategy;
  proposer: Proposer;
  proposerOptions: unknown;
  /** Refuses a spending cap that cannot be kept, because a model has no price. */
  checkPrices(): void;
}
