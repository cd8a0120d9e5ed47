/** LaTeX's commands that stand for one character. */
export const SIGNS: Record<string, string> = Object.fromEntries(
  `times× cdot· div÷ pm± mp∓ le≤ leq≤ ge≥ geq≥ ne≠ neq≠ approx≈ equiv≡ sim∼ infty∞ sum∑ prod∏ int∫
  partial∂ to→ rightarrow→ Rightarrow⇒ implies⇒ iff⇔ in∈ notin∉ subset⊂ subseteq⊆ cup∪ cap∩ lt< gt>
  dots… ldots… cdots⋯ circ∘ angle∠ triangle△ perp⊥ parallel∥ mid| lfloor⌊ rfloor⌋ lceil⌈ rceil⌉
  langle⟨ rangle⟩ forall∀ exists∃ alphaα betaβ gammaγ deltaδ epsilonε zetaζ etaη thetaθ lambdaλ muμ
  piπ rhoρ sigmaσ tauτ phiφ psiψ omegaω GammaΓ DeltaΔ SigmaΣ OmegaΩ`
    .split(/\s+/)
    .map((entry) => [entry.slice(0, -1), entry.slice(-1)]),
);
