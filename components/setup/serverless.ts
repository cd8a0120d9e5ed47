import { createContext } from 'react';

/** True in the static course, where no real model can be asked. */
export const Serverless = createContext(false);
