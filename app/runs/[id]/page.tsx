export { RunWorkbench as default } from '@/components/entrance/run-parts';
