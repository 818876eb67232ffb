# Claims and lists for chapters 1, 2, 3, 11. docs/exam-questions.md gives the form.

negative-values:
  title: Negative values
  section: 01-kernels.ipynb#cell-id=the-test-a-kernel-must-pass
  tests: [negative-entries]
  practice: yes
  claim: A function that takes a negative value at some pair of points cannot be a kernel.
  if true:
    - wrong: A kernel is a squared length in the feature space.
      reply: It is a squared length only when its two points are the same.
    - wrong: A Gram matrix with a negative entry has a negative eigenvalue.
      reply: The matrix with rows $(1,-1)$ and $(-1,1)$ has the eigenvalues 0 and 2.
  if false:
    - right: Opposing feature vectors have an inner product below zero.
      reply: The linear kernel is $-1$ at the points $1$ and $-1$. Only $K(\mathbf x,\mathbf x)$ can never be negative.
    - wrong: Symmetry is enough to make a kernel, so its values can have either sign.
      reply: The constant $-1$ is symmetric, and its Gram matrix on one point is not PSD.

bounded-by-diagonal:
  title: How large can a kernel value be?
  section: 01-kernels.ipynb#cell-id=the-kernel-trick
  tests: [feature-distance]
  claim: Every kernel obeys $2K(\mathbf x,\mathbf z)\le K(\mathbf x,\mathbf x)+K(\mathbf z,\mathbf z)$.
  if true:
    - wrong: A point is at least as similar to itself as to another point.
      reply: With the linear kernel, $K(1,1)=1$ but $K(1,5)=5$.
    - right: The gap between the sides is a squared distance.
      reply: It is $\|\phi(\mathbf x)-\phi(\mathbf z)\|^2$, which is never negative.
  if false:
    - wrong: It fails for the linear kernel, at points that are far apart.
      reply: There it says $2xz\le x^2+z^2$, which is $(x-z)^2\ge0$.
    - wrong: It needs a kernel with ones on the diagonal, such as the RBF.
      reply: Take the quadratic form at $\mathbf v=(1,-1)$. It needs no such thing.

one-gram-matrix:
  title: Evidence from a Gram matrix
  section: 01-kernels.ipynb#cell-id=the-test-a-kernel-must-pass
  tests: [every-gram-matrix]
  claim: A symmetric function has a PSD Gram matrix on 1,000 random points. It follows that the function is a kernel.
  if true:
    - wrong: Smaller Gram matrices are blocks of this one, and so are PSD too.
      reply: Only those whose points are among the thousand.
    - wrong: Mercer's condition asks only for symmetry and one PSD Gram matrix.
      reply: It asks that *every* Gram matrix be PSD.
  if false:
    - wrong: A PSD matrix may have an eigenvalue of 0, which a kernel does not allow.
      reply: It does allow that. The linear kernel in the plane has at most two eigenvalues that are not zero.
    - right: Another set of points could still fail the test.
      reply: Let $K$ be 1 everywhere, except that $K(0,0)=-1$. Random points will never find the fault.

exponential-of-kernel:
  title: The exponential of a kernel
  section: 01-kernels.ipynb#cell-id=the-polynomial-and-rbf-kernels
  tests: [closure]
  claim: If $K$ is a kernel, then so is $e^{K}$.
  if true:
    - right: Its series builds it from sums and products of kernels, and a limit.
      reply: Each term $K^p/p!$ is a kernel by the product rule, and sums and limits keep that.
    - wrong: An increasing function of a kernel is a kernel.
      reply: $K-1$ is increasing in $K$, and is negative on the diagonal where $K=0$.
  if false:
    - wrong: Its series is infinite, and a limit of kernels may not be a kernel.
      reply: A limit of non-negative quadratic forms is non-negative, so limits are covered too.
    - wrong: It turns sums into products, which spoils an inner product.
      reply: It does turn sums into products, but its series writes it as a sum of kernels.

feature-map-unique:
  title: Features from a kernel
  section: 01-kernels.ipynb#cell-id=the-kernel-trick
  tests: [many-feature-maps]
  claim: Two different feature maps can have the same kernel.
  if true:
    - right: A rotated copy of the features has the same inner products.
      reply: A rotation keeps lengths and angles. The features $(x_1,x_2)$ and $(-x_2,x_1)$ both give $K=x_1z_1+x_2z_2$.
    - wrong: Adding a constant to the features leaves their inner products alone.
      reply: It leaves their distances alone. But $\phi(x)=x+1$ gives $(x+1)(z+1)$, which is not $xz$.
  if false:
    - wrong: The features are the square root of the Gram matrix.
      reply: >-
        It has many square roots. If the columns of $\mathbf R$ are the feature vectors, then $\mathbf R$ and $-\mathbf
        R$ give the same Gram matrix, $\mathbf R^\top\mathbf R$.
    - wrong: Two maps with the same inner products are equal.
      reply: They have the same lengths and angles, but one can be a rotated copy.

closure:
  title: Building kernels
  section: 01-kernels.ipynb#cell-id=three-rules-for-building-kernels
  tests: [closure]
  select: Let $K_1$ and $K_2$ be any two kernels. Which of these must be kernels too?
  choices:
    - right: $3K_1+K_2^2$
      reply: It uses a positive multiple, a product and a sum.
    - wrong: $K_1-K_2$
      reply: With $K_1=0$ and $K_2=1$, it is $-1$ on the diagonal.
    - right: $\cos(x)\,K_1(x,z)\cos(z)$
      reply: That is a rescaling, and the scale may be negative.
    - wrong: $\log(K_1)$, where $K_1$ is positive
      reply: With $K_1=\tfrac12$, it is negative on the diagonal.

gram-matrices:
  title: Possible Gram matrices
  section: 01-kernels.ipynb#cell-id=the-test-a-kernel-must-pass
  tests: [two-point-gram, negative-entries]
  select: Each matrix is given by its two rows. Which could be a kernel's Gram matrix on two points?
  choices:
    - wrong: $(1,2)$ and $(2,1)$
      reply: >-
        With $\mathbf v=(1,-1)$, we get $\mathbf v^\top\mathbf K\mathbf v=-2$. For a Gram matrix that is never negative.
    - right: $(2,-3)$ and $(-3,5)$
      reply: Its trace is 7 and its determinant is 1, so both eigenvalues are positive.
    - right: $(1,2)$ and $(2,4)$
      reply: It is the linear kernel at the points 1 and 2. A zero eigenvalue is allowed.
    - wrong: $(3,1)$ and $(0,3)$
      reply: It is not symmetric.

quadratic-features:
  title: What a quadratic kernel can draw
  section: 01-kernels.ipynb#cell-id=the-polynomial-and-rbf-kernels
  tests: [polynomial-features]
  select: >-
    A classifier is linear in the features of $K(\mathbf x,\mathbf z)=(\mathbf x^\top\mathbf z)^2$, with a bias, and its
    inputs lie in the plane. Which of these can be its whole boundary?
  choices:
    - right: The circle $x_1^2+x_2^2=4$
      reply: The features are $x_1^2$, $x_2^2$ and $\sqrt2\,x_1x_2$.
    - right: The hyperbola $x_1x_2=1$
      reply: One of the features is $\sqrt2\,x_1x_2$, and the bias supplies the 1.
    - right: The two lines $x_1=1$ and $x_1=-1$
      reply: Together they are $x_1^2=1$. One alone would not do, as $\mathbf x$ and $-\mathbf x$ have the same features.
    - wrong: The parabola $x_2=x_1^2$
      reply: That needs the feature $x_2$, which comes with $(1+\mathbf x^\top\mathbf z)^2$.

remove-non-support:
  title: Removing an example
  section: 02-svm-dual.ipynb#cell-id=three-kinds-of-point
  tests: [removing-an-example]
  practice: yes
  claim: If you remove an example whose multiplier is 0, and train again, a hard-margin SVM keeps its boundary.
  if true:
    - wrong: The boundary is set by the class means, which hardly move.
      reply: It depends on the examples nearest to it. A far one moves a mean and not the boundary.
    - right: The old solution still meets the KKT conditions of the smaller problem.
      reply: That example added nothing to $\mathbf w$ or to the balance, and the conditions are enough for an optimum.
  if false:
    - wrong: With one constraint fewer, the street has room to widen.
      reply: Only a constraint that was pushing can have held it back.
    - wrong: The bias is an average over the examples, so it may shift.
      reply: It comes from the support vectors alone.

remove-support:
  title: Removing a support vector
  section: 02-svm-dual.ipynb#cell-id=the-margin
  tests: [removing-an-example]
  claim: In a hard-margin SVM, removing an example can make the street narrower.
  if true:
    - wrong: The street leans on its support vectors, and shrinks without one.
      reply: They hold it back. Without one it has more room, or the same.
    - wrong: The bias moves towards the class that lost the example.
      reply: It may, but the boundary's place is not the street's width.
  if false:
    - right: The old street still meets every constraint that is left.
      reply: >-
        So the best street is no narrower. With a negative at 0 and positives at 1 and 3, removing the 1 takes the width
        from 1 to 3.
    - wrong: Whichever example goes, the others hold the street where it was.
      reply: They need not. Removing a support vector can widen the street a great deal.

on-margin-is-support:
  title: On the margin line
  section: 02-svm-dual.ipynb#cell-id=three-kinds-of-point
  tests: [kinds-of-point]
  claim: Every example that lies exactly on its margin line has a multiplier above zero.
  if true:
    - wrong: Complementary slackness makes one of two factors positive.
      reply: It makes one of them zero. Both may be.
    - wrong: Otherwise the margin line would have nothing to hold it.
      reply: Another example on that line may be holding it.
  if false:
    - wrong: A multiplier stays at 0 until its example is inside the street.
      reply: A free support vector is on the line, and its multiplier is above 0.
    - right: Other examples are sometimes enough to hold that line in place.
      reply: Take a negative at $(-1,0)$, and positives at $(1,0)$ and $(1,1)$. The last has $\alpha=0$.

misclassified-at-bound:
  title: A mistake's multiplier
  section: 02-svm-dual.ipynb#cell-id=three-kinds-of-point
  tests: [kinds-of-point]
  claim: In a soft-margin SVM, every training example on the wrong side of the boundary has $\alpha_i=C$.
  if true:
    - right: Its slack is positive, so the slack's multiplier is zero.
      reply: That multiplier is $C-\alpha_i$.
    - wrong: The examples with $\alpha_i=C$ are exactly the mistakes.
      reply: One that is right, but inside the street, has $\alpha_i=C$ too.
  if false:
    - wrong: Its multiplier grows with its distance, and can pass $C$.
      reply: Its slack does. Its multiplier stops at $C$.
    - wrong: The SVM may give up on it, and set its multiplier to 0.
      reply: A multiplier of 0 needs $y_if(\mathbf x_i)\ge1$.

scale-inputs:
  title: Changing the units
  section: 02-svm-dual.ipynb#cell-id=the-margin
  tests: [street-width]
  claim: If every input is multiplied by 10, a hard-margin linear SVM's $\|\mathbf w\|$ is multiplied by 10 too.
  if true:
    - wrong: The weights are a sum of the inputs, so they grow with them.
      reply: They are, but the multipliers in that sum shrink by 100.
    - wrong: A street that is ten times as wide needs larger weights.
      reply: The width is $2/\|\mathbf w\|$.
  if false:
    - wrong: The labels are the same, so $\|\mathbf w\|$ stays as it was.
      reply: The same weights would make $f$ climb ten times as far across the gap.
    - right: The street widens with the inputs, and that takes smaller weights.
      reply: Points at $\pm1$ give $w=1$, and points at $\pm10$ give $w=0.1$.

raise-c:
  title: Raising C
  section: 02-svm-dual.ipynb#cell-id=slack-and-the-hinge-loss
  tests: [effect-of-c]
  select: You raise $C$ in a soft-margin SVM, and train again on the same data. Which of these can happen?
  choices:
    - right: $\|\mathbf w\|$ grows.
      reply: Slack costs more, so the SVM buys less of it with a narrower street.
    - wrong: The total slack grows.
      reply: >-
        The old solution was the best at the old price. A higher price costs a solution with more slack more, so such a
        solution cannot now win.
    - right: The boundary stays where it is.
      reply: Once no multiplier is at the limit, a higher limit changes nothing.
    - wrong: The primal's lowest value falls.
      reply: Every candidate costs at least as much as before.

feasible-duals:
  title: Possible multipliers
  section: 02-svm-dual.ipynb#cell-id=the-dual-in-general
  tests: [dual-constraints]
  select: >-
    Three examples have the labels $+1$, $+1$ and $-1$, and $C=2$. Which of these $\boldsymbol\alpha$ meet the dual's
    constraints?
  choices:
    - right: $(1,1,2)$
      reply: The classes balance, and a multiplier may equal $C$.
    - wrong: $(2,1,3)$
      reply: The classes balance, but the last is above $C$.
    - right: $(0,0,0)$
      reply: It is allowed, though it is never the best.
    - wrong: $(1,-1,0)$
      reply: The signed sum is zero, but no multiplier may be negative.
    - wrong: $(1,1,1)$
      reply: The positive class pushes twice as hard as the negative.

margin-half:
  title: An example inside the street
  section: 02-svm-dual.ipynb#cell-id=slack-and-the-hinge-loss
  tests: [kinds-of-point, slack]
  select: At a soft-margin SVM's optimum, one training example has $y_if(\mathbf x_i)=0.4$. What follows?
  choices:
    - wrong: It is misclassified.
      reply: Its margin is positive, so it is on the right side.
    - wrong: Its slack is 0.4.
      reply: The slack is $1-y_if(\mathbf x_i)$ when that is positive, so it is 0.6.
    - right: Its multiplier is $C$.
      reply: Any example with some slack is at the bound.
    - wrong: Its distance from the boundary is 0.4.
      reply: The distance is $0.4/\|\mathbf w\|$.

far-prediction:
  title: Far from the data
  section: 03-choosing-a-kernel.ipynb#cell-id=the-discriminant-is-a-sum-of-bumps
  tests: [far-from-the-data]
  practice: yes
  claim: >-
    An RBF SVM whose bias is not zero gives the same class to all points that are far enough from the training data.
  if true:
    - wrong: The nearest support vector decides, and far away it is the same one.
      reply: Go far in another direction, and another is nearest. Its bump has faded too.
    - right: The bumps fade away there, which leaves the discriminant near the bias.
      reply: So the prediction is the sign of $b$.
  if false:
    - wrong: The boundary can run on outwards, with a class on each side.
      reply: A linear kernel's does. Bumps die away, so far out the discriminant stays near $b$, and does not cross 0.
    - wrong: The discriminant tends to zero there, so it has no sign.
      reply: It tends to $b$.

choose-by-training-error:
  title: Choosing by training error
  section: 03-choosing-a-kernel.ipynb#cell-id=overfitting-and-underfitting
  tests: [narrow-kernel, effect-of-sigma]
  claim: Among RBF SVMs with a large $C$, the $\sigma$ with the lowest training error is a good choice for new data.
  if true:
    - wrong: Training error is an unbiased estimate of the error on new data.
      reply: The model was fitted to those very points, so it flatters.
    - wrong: The SVM maximises the margin, which protects it from overfitting.
      reply: With a narrow kernel it finds a margin for any labels at all.
  if false:
    - right: A tiny $\sigma$ can fit the training labels even if they are random.
      reply: It gives each training point a bump of its own, and every new point the larger class.
    - wrong: Training error tends to favour the widest kernel, which underfits.
      reply: It favours narrow ones. The widest is nearly linear, and may not fit at all.

best-validation-score:
  title: Reporting the winner's score
  section: 03-choosing-a-kernel.ipynb#cell-id=cross-validation
  tests: [winners-luck]
  claim: >-
    You try 200 settings, and keep the one with the lowest cross-validation error. That error tends to understate the
    winner's error on new data.
  if true:
    - wrong: Each fold's model was tested on its own training points.
      reply: Each is tested on the fold that it did not see.
    - right: The winner was picked for its luck as well as its merit.
      reply: The least of many noisy scores is too low on average. So report on a separate test set.
  if false:
    - wrong: The held-out folds played no part in the fits, so the score is unbiased.
      reply: They were used to choose. That is fair for one setting, but not for the best of 200.
    - wrong: Trying more settings averages away the noise in the score.
      reply: We take the least of the scores, and not their mean.

no-test-mistakes:
  title: A perfect test score
  section: 03-choosing-a-kernel.ipynb#cell-id=how-much-can-a-test-set-tell-you
  tests: [test-error]
  claim: >-
    A classifier gets all of 20 independent test points right. That is strong evidence, at the 5% level, that its true
    error is below 10%.
  if true:
    - wrong: With a 10% error we would expect two mistakes, and we saw none.
      reply: We would expect two, but none is not rare. Its chance is $0.9^{20}=0.12$.
    - wrong: At a 10% error that result has the chance $0.1^{20}$, which is low enough.
      reply: That is the chance of getting all 20 *wrong*. Each is right with the chance 0.9.
  if false:
    - wrong: A test error is biased low, so the true error may be well above 10%.
      reply: On independent points it is unbiased. The trouble is that with 20 points it is noisy.
    - right: At a 10% error that result has the chance $0.9^{20}$, which is too high.
      reply: It is 0.12, or about one time in eight. Thirty out of thirty would do, since $0.9^{30}=0.04$.

narrow-support-vectors:
  title: Counting support vectors
  section: 03-choosing-a-kernel.ipynb#cell-id=a-narrow-kernel-memorises
  tests: [narrow-kernel]
  claim: >-
    As $\sigma$ shrinks towards 0, a hard-margin RBF SVM comes to use every training example as a support vector. The
    examples are all at different places.
  if true:
    - right: No example's bump reaches another, so each needs its own.
      reply: The Gram matrix tends to the identity, and $\alpha_i=1-y_ib$, which is above zero.
    - wrong: The examples end up inside the street, where each has some slack.
      reply: A hard margin allows no slack. They end up exactly on their margin lines.
  if false:
    - wrong: A narrow kernel is more local, so it can do with fewer of them.
      reply: Each covers less ground, so it needs more.
    - wrong: The bias alone puts all of the larger class on its margin.
      reply: That needs $|b|=1$. Then the balance $\sum_i\alpha_iy_i=0$ would fail.

cure-overfitting:
  title: A gap between two errors
  section: 03-choosing-a-kernel.ipynb#cell-id=overfitting-and-underfitting
  tests: [effect-of-sigma, effect-of-c]
  select: An RBF SVM has a training error of 0%, and a validation error of 25%. Which changes make it less flexible?
  choices:
    - wrong: Raise $\gamma=1/\sigma^2$.
      reply: That narrows the bumps.
    - right: Raise $\sigma$.
      reply: Wider bumps give a smoother boundary.
    - right: Lower $C$.
      reply: Slack becomes cheap, so single points matter less.
    - right: Divide every input by 10.
      reply: That is the same as multiplying $\sigma$ by 10.

five-folds:
  title: What cross-validation does
  section: 03-choosing-a-kernel.ipynb#cell-id=cross-validation
  tests: [folds]
  select: >-
    You run 5-fold cross-validation on 100 examples, for each of 6 settings. Which of these must be true of that search?
  choices:
    - wrong: Each fit is trained on 20 examples.
      reply: It leaves out one fold of 20, and trains on the other 80.
    - right: The search makes 30 fits, when the six settings are taken together.
      reply: There are five for each setting.
    - wrong: Each example is held out five times for each setting.
      reply: It is held out once, and trained on four times.
    - wrong: The setting that wins on each fold is the same.
      reply: The folds often disagree, which is why we average.

majority-leave-one-out:
  title: A rule that ignores the inputs
  section: 03-choosing-a-kernel.ipynb#cell-id=how-to-deal-the-folds
  tests: [stratifying]
  select: >-
    A rule always predicts the larger class of its training set, and tosses a coin if the classes are level. You have 10
    examples of each of two classes. Which of these are true?
  choices:
    - right: Leave-one-out finds an error of 100%.
      reply: Leaving one out always makes its class the smaller.
    - wrong: Leaving out one of each class at a time finds more than 50%, on average.
      reply: The classes stay level, so the coin decides, and the error is 50%.
    - wrong: Its error on new examples is near 100%.
      reply: >-
        The whole training set is level, so the rule tosses a coin, and its error is 50%. Only leaving an example out
        tips the balance.
    - wrong: Shuffling the examples first would mend leave-one-out.
      reply: Each example is left out once, whatever their order.

one-multiplier:
  title: One at a time
  section: 11-full-size.ipynb#cell-id=sequential-minimal-optimisation
  tests: [pairs, dual-constraints]
  practice: yes
  claim: The SVM's dual can be solved by improving one multiplier at a time, with all the others held still.
  if true:
    - wrong: The dual is concave, so small uphill moves reach its top.
      reply: It is concave, but a move of one multiplier breaks a constraint, however small the move is.
    - wrong: Each multiplier has its own limits, so it can be clipped by itself.
      reply: It has its own limits, but the equation $\sum_i\alpha_iy_i=0$ also ties it to the others.
  if false:
    - right: The balance of the classes fixes each one, given the rest.
      reply: From $\boldsymbol\alpha=\mathbf 0$, any single move breaks $\sum_i\alpha_iy_i=0$.
    - wrong: Single moves can stall on one of the dual's lower peaks.
      reply: The dual is concave, so it has no lower peaks. The trouble is that no single move is allowed.

smo-approximate:
  title: Where SMO ends
  section: 11-full-size.ipynb#cell-id=which-pair-and-when-to-stop
  tests: [smo-stops, pairs]
  claim: When no pair step can raise the dual, some step that moves three multipliers may still do so.
  if true:
    - wrong: Moving a few variables at a time can stall at a corner.
      reply: It can in general. Here the stopping rule proves otherwise.
    - wrong: The dual has local maxima that are not the highest.
      reply: It is concave, so every local maximum is a highest point.
  if false:
    - wrong: A step that moves three multipliers breaks the balance of the classes.
      reply: It need not. With labels $+,+,-$, adding $(1,1,2)$ keeps the balance.
    - right: The KKT conditions then all hold, for a suitable bias.
      reply: >-
        Those conditions mark the optimum, so no step of any kind can gain. Take a negative example at $-1$ and
        positives at 1 and 3, with the linear kernel and $C=1$. One step on the first two gives
        $\boldsymbol\alpha=(\tfrac12,\tfrac12,0)$, and with $b=0$ that is $f(x)=x$. Those two lie on their margin lines,
        and the third lies beyond its line with a multiplier of 0. So every condition holds.

curvature-sign:
  title: A step's curvature
  section: 11-full-size.ipynb#cell-id=the-general-step
  tests: [feature-distance]
  claim: For any kernel and any pair, SMO's $\eta=K_{ii}+K_{jj}-2K_{ij}$ is never negative.
  if true:
    - right: It is the squared distance between the two examples' feature vectors.
      reply: So the dual along that line is a parabola that opens downwards, or a straight line.
    - wrong: Kernel values lie between 0 and 1, with 1 on the diagonal.
      reply: That holds for the RBF kernel, but not for a polynomial one.
  if false:
    - wrong: It is negative when the two examples have opposite labels.
      reply: The labels do not appear in it.
    - wrong: It is negative when the two examples are very alike.
      reply: It falls to 0 as they meet, and no further.

bias-needed:
  title: The bias in a step
  section: 11-full-size.ipynb#cell-id=the-general-step
  tests: [smo-step]
  claim: >-
    SMO's update uses the errors $E_i=f(\mathbf x_i)-y_i$. So it gives a wrong step unless the bias is already right.
  if true:
    - wrong: The bias is in each error, and so it is in the step.
      reply: See how the two errors are combined.
    - wrong: A wrong bias can move the limits at which the step is clipped.
      reply: Those depend only on $C$ and the two multipliers.
  if false:
    - right: The step uses the difference of two errors, and the bias cancels.
      reply: Add 5 to the bias, and both errors rise by 5.
    - wrong: The bias is zero until the last step has been taken.
      reply: It can be anything, since the step does not depend on it.

memory-quadruples:
  title: Twice the examples
  section: 11-full-size.ipynb#cell-id=why-the-quadratic-program-stops-scaling
  tests: [cost-of-qp]
  claim: Doubling the number of examples roughly quadruples the memory that a general QP solver needs for the dual.
  if true:
    - wrong: The dual has one unknown for each pair of examples.
      reply: It has one for each example.
    - right: It stores a kernel value for each pair of examples.
      reply: The Gram matrix has $n^2$ entries.
  if false:
    - wrong: The memory depends on the number of features instead.
      reply: The dual sees the features only through the kernel.
    - wrong: It doubles, since few examples are support vectors.
      reply: The solver does not know which until it has finished.

pair-moves:
  title: Steps that keep the balance
  section: 11-full-size.ipynb#cell-id=the-general-step
  tests: [pairs, dual-constraints]
  practice: yes
  select: Which of these changes keep $\sum_i\alpha_iy_i$ as it was?
  choices:
    - right: Raise a positive example's multiplier and a negative one's by 0.2 each.
      reply: Their labels cancel.
    - wrong: Raise two positive examples' multipliers by 0.2 each.
      reply: The sum rises by 0.4.
    - right: Raise one negative example's multiplier by 0.2, and lower another's by 0.2.
      reply: With equal labels, their total must stay the same.
    - wrong: Raise a positive example's multiplier by 0.2, and lower a negative one's by 0.2.
      reply: Both changes raise the sum.

after-a-step:
  title: After one step
  section: 11-full-size.ipynb#cell-id=the-general-step
  tests: [smo-step, dual-constraints, pairs]
  select: SMO takes one step on a pair, and their multipliers change. Which of these must be true afterwards?
  choices:
    - right: The dual's value is higher.
      reply: The step goes uphill, and stops at the peak or before it.
    - wrong: The two multipliers are above 0 and below $C$.
      reply: Clipping keeps them within those limits, but it often leaves one exactly on a limit.
    - wrong: The two multipliers have reached their final values.
      reply: Later steps change these examples' errors, and so the two may have to move again.
    - wrong: Each other example's error, $E_k=f(\mathbf x_k)-y_k$, is as it was.
      reply: >-
        The discriminant $f(\mathbf x_k)$ is a sum over all the multipliers. If $\alpha_i$ moves by $\delta$, its term
        changes by $\delta y_iK_{ik}$. So a step on one pair can change every error.

clip-limits:
  title: Where a step must stop
  section: 11-full-size.ipynb#cell-id=the-general-step
  tests: [clipping, pairs]
  select: >-
    Two of the training examples have opposite labels, with $\alpha_i=0.3$, $\alpha_j=0.5$ and $C=1$. Which values can
    $\alpha_j$ have after a step of SMO on this pair?
  choices:
    - wrong: '0.1'
      reply: The difference stays at 0.2, so $\alpha_i$ would be $-0.1$.
    - right: '0.2'
      reply: Then $\alpha_i$ is 0.
    - right: '0.9'
      reply: Then $\alpha_i$ is 0.7.
    - right: '1'
      reply: >-
        The difference stays at 0.2, so $\alpha_i$ is 0.8, which is allowed. Only with equal labels would their sum be
        fixed, and keep $\alpha_j$ from reaching 1.
