# Claims and lists for chapters 4, 5. docs/exam-questions.md gives the form.

singular-no-solution:
  title: Singular normal equations
  section: 04-too-few-neighbours.ipynb#cell-id=the-trouble-is-too-many-solutions
  tests: [many-solutions]
  practice: yes
  claim: When the normal equations of a least-squares fit are singular, they have no solution.
  if true:
    - wrong: Solving them needs an inverse, and there is none.
      reply: The equation $0a=0$ cannot be solved by dividing, and every number solves it.
    - wrong: No line can then pass through all of the points.
      reply: Least squares does not need one to. Besides, with too few points many do.
  if false:
    - right: They have infinitely many, which fit the points equally well.
      reply: With the one neighbour $(1,5)$, every line with $b+w=5$ solves them.
    - wrong: They have one, but it can be too large to compute.
      reply: Add any vector that the matrix sends to zero, and you have another.

more-neighbours-than-unknowns:
  title: Enough neighbours
  section: 04-too-few-neighbours.ipynb#cell-id=when-the-equations-are-singular
  tests: [when-singular]
  claim: With one feature and five neighbours, the normal equations for a line cannot be singular.
  if true:
    - wrong: Five equations are more than enough for two unknowns.
      reply: They are, if at least two of them say different things.
    - wrong: The matrix $\mathbf X^\top\mathbf X$ is PSD, and so it can be inverted.
      reply: It is PSD, but that allows an eigenvalue of 0.
  if false:
    - wrong: They are singular if the five outputs lie on one line.
      reply: The matrix does not hold the outputs.
    - right: They are singular if the five inputs are the same.
      reply: If every $x_i$ is 3, the second column of $\mathbf X$ is three times the first.

ridge-training-error:
  title: Ridge on its training set
  section: 04-too-few-neighbours.ipynb#cell-id=the-cure-is-a-penalty
  tests: [effect-of-lambda]
  claim: Raising the ridge strength $\lambda$ can never lower the sum of squared residuals on the training points.
  if true:
    - right: The fit accepts larger residuals in return for a smaller penalty.
      reply: If a larger $\lambda$ had a smaller error as well as smaller coefficients, that fit would have won before.
    - wrong: Ridge adds bias, which raises the error on old and new points alike.
      reply: On new points it often falls, since the variance does.
  if false:
    - wrong: Ridge lowers the variance, which can lower that sum.
      reply: That can help on new points. On these, no fit beats plain least squares.
    - wrong: With noisy outputs, the best $\lambda$ is usually above zero.
      reply: That is the best for new points.

ridge-exact-zeros:
  title: A huge penalty
  section: 04-too-few-neighbours.ipynb#cell-id=penalise-the-slopes-alone
  tests: [free-intercept]
  claim: >-
    Ridge regression penalises the slopes, but not the intercept. As $\lambda$ grows without limit, its predictions tend
    to 0.
  if true:
    - wrong: A huge penalty drives the line's coefficients down to zero.
      reply: Only those that it is charged on.
    - wrong: The inverse of $\mathbf X^\top\mathbf W\mathbf X+\lambda\mathbf I$ tends to zero.
      reply: That formula penalises the intercept too.
  if false:
    - right: They tend to the weighted mean of the outputs.
      reply: The line becomes level, and still passes through the means. If every output is 5, it predicts 5.
    - wrong: They tend to those of the least-squares line.
      reply: That is the other end, as $\lambda$ shrinks.

scale-all-weights:
  title: Doubling the weights
  section: 04-too-few-neighbours.ipynb#cell-id=weighted-least-squares
  tests: [scaling-the-weights]
  claim: In weighted least squares with no penalty, doubling every weight leaves the best fit as it was.
  if true:
    - wrong: The weights cancel from the normal equations, one by one.
      reply: Only a factor that they all share cancels. Doubling just one of them pulls the line towards that point.
    - right: Twice the error has its lowest point in the same place.
      reply: Only the weights' ratios matter. With a penalty, it would be like halving $\lambda$.
  if false:
    - wrong: The coefficients double, as $\mathbf X^\top\mathbf W\mathbf y$ does.
      reply: The matrix that is inverted doubles too.
    - wrong: The coefficients halve, as the inverse matrix does.
      reply: The vector that it multiplies doubles.

ridge-eigenvalues:
  title: What ridge does to the matrix
  section: 04-too-few-neighbours.ipynb#cell-id=the-cure-is-a-penalty
  tests: [ridge-matrix]
  select: >-
    The matrix $\mathbf M=\mathbf X^\top\mathbf W\mathbf X$ has the eigenvalues 0 and 6. Which of these are true of
    $\mathbf M+2\mathbf I$?
  choices:
    - right: Its eigenvalues are 2 and 8.
      reply: Adding $\lambda\mathbf I$ adds $\lambda$ to each.
    - right: Its eigenvectors are the same as those of $\mathbf M$.
      reply: If $\mathbf M\mathbf v=e\mathbf v$, then $(\mathbf M+2\mathbf I)\mathbf v=(e+2)\mathbf v$.
    - wrong: Each of its entries is 2 more than before.
      reply: Only those on the diagonal are.
    - right: Its determinant is 16.
      reply: That is the product of its eigenvalues. It is no longer 0, so there is now an inverse.

must-be-singular:
  title: Which fits are singular?
  section: 04-too-few-neighbours.ipynb#cell-id=when-the-equations-are-singular
  tests: [when-singular]
  select: >-
    A local fit has an intercept, 3 features, positive weights and no penalty. In which cases must its normal equations
    be singular?
  choices:
    - right: There are 3 neighbours.
      reply: There are four unknowns, and the rank is at most 3.
    - wrong: There are 4 neighbours.
      reply: Four that do not lie in one plane give exactly one fit.
    - right: There are 50 neighbours, and one feature is the same for all.
      reply: Its column is a multiple of the intercept's.
    - right: There are 50 neighbours, which are copies of 3 different points.
      reply: A copy of a row adds nothing to the rank, so that is still at most 3.

ridge-invariance:
  title: What changes a ridge prediction?
  section: 04-too-few-neighbours.ipynb#cell-id=the-origin-should-not-matter
  tests: [ridge-and-units, scaling-the-weights]
  select: >-
    Ridge regression penalises the slope, but not the intercept, and $\lambda>0$ is fixed. Which changes can alter its
    prediction? Each is made to the query too, where it applies.
  choices:
    - wrong: Add 100 to every input.
      reply: >-
        The intercept is not penalised, so it absorbs the shift at no cost. The slope and the prediction stay the same.
    - right: Multiply every input by 100.
      reply: >-
        The slope that is needed is 100 times smaller, which is like dividing $\lambda$ by 10,000. That is why we
        standardise.
    - wrong: List the neighbours in another order.
      reply: Sums do not depend on the order.
    - right: Count every neighbour twice, each with its old weight.
      reply: The error doubles and the penalty does not, which is like halving $\lambda$.

one-neighbour-variance:
  title: One neighbour
  section: 05-local-weights.ipynb#cell-id=bias-against-variance
  tests: [variance-of-a-fit]
  practice: yes
  claim: >-
    Predicting the output of the nearest neighbour makes no error on the training set, so that rule has no variance. The
    outputs are noisy.
  if true:
    - wrong: Variance is the mean squared residual on the training set.
      reply: It is how much the prediction changes from one training set to another.
    - wrong: A rule with no parameters to fit is the same from sample to sample.
      reply: It copies an output, and that varies.
  if false:
    - wrong: Its variance is high because its bias is high as well.
      reply: Its bias is the lowest of any $k$.
    - right: Each prediction inherits the noise of one output.
      reply: So its variance is the noise's, $\nu^2$. The mean of $k$ outputs has $\nu^2/k$.

wide-bandwidth-limit:
  title: A very wide kernel
  section: 05-local-weights.ipynb#cell-id=two-ways-to-be-local-brown-4-part-1
  tests: [wide-bandwidth]
  claim: >-
    Locally weighted regression is given all of the training points. As $\sigma$ grows without limit, its curve tends to
    the ordinary least-squares line.
  if true:
    - right: All of the weights become equal, at every query.
      reply: So every query solves the same problem.
    - wrong: All of the weights tend to zero, at every query.
      reply: Each kernel value tends to 1.
  if false:
    - wrong: It tends to a level line, at the mean of the outputs.
      reply: That is the limit of a local *mean*. A local line keeps its slope.
    - wrong: It tends to a curve that passes through every point.
      reply: That is the way that a narrow kernel goes.

line-has-no-bias:
  title: A straight truth
  section: 05-local-weights.ipynb#cell-id=why-a-line-and-not-a-mean
  tests: [bias-of-a-mean]
  claim: If the true curve is a straight line, a locally weighted *mean* of the outputs has no bias at any query.
  if true:
    - wrong: The errors from the two sides of the query cancel.
      reply: At the edge of the data there is only one side.
    - wrong: A weighted mean of unbiased outputs is unbiased.
      reply: Each is unbiased for the curve at its own input, and not at the query.
  if false:
    - right: The neighbours of a query can lie to one side of it.
      reply: On $y=x$, with inputs 0, 1 and 2, any such mean at the query 0 is above 0.
    - wrong: Noise in the outputs can pull the mean off the line, which is a bias.
      reply: Noise brings variance. A local line is unbiased here.

noise-floor:
  title: The best possible error
  section: 05-local-weights.ipynb#cell-id=bias-against-variance
  tests: [expected-error]
  claim: >-
    With enough training data and a well-chosen bandwidth, the expected squared error on a new noisy output can be
    brought as near to 0 as you like.
  if true:
    - wrong: Both the bias and the variance can be made small.
      reply: They can, but the error has a third term.
    - wrong: The noise averages out as the neighbours multiply.
      reply: Theirs does. The new output's does not.
  if false:
    - wrong: Bias trades against variance, so more data leave their sum as it was.
      reply: That trade holds for a fixed amount of data. With more data, both can fall towards 0.
    - right: The new output has noise of its own, which the fit does not know.
      reply: Even the true curve has the expected squared error $\nu^2$.

linear-in-outputs:
  title: Changing the outputs
  section: 05-local-weights.ipynb#cell-id=bias-against-variance
  tests: [linear-smoother]
  claim: >-
    In locally weighted regression with fixed $k$ and $\sigma$, doubling every training output doubles every prediction.
  if true:
    - wrong: The fitted curve is a straight line in the query.
      reply: Each query has its own line, so the curve bends.
    - right: The prediction is a weighted sum of outputs, and the inputs set the weights.
      reply: It is a linear smoother, $\hat y=\sum_i\ell_iy_i$.
  if false:
    - wrong: The Gaussian weights may change when the outputs do.
      reply: They depend on distances between inputs.
    - wrong: The error is squared, so the prediction is four times as large.
      reply: The error is. The place of its minimum doubles.

widen-bandwidth:
  title: Widening the kernel
  section: 05-local-weights.ipynb#cell-id=bias-against-variance
  tests: [effect-of-bandwidth]
  select: >-
    You widen $\sigma$ in a local regression on a wavy curve, from a value that was far too small to one that is far too
    large. What should you expect?
  choices:
    - right: The bias at the peaks and troughs of the wave grows.
      reply: A wide fit cannot follow a bend.
    - right: The variance of the predictions falls.
      reply: More outputs share the work.
    - right: The error on new points falls, and then rises.
      reply: At first the variance falls faster than the bias grows. Later the bias takes over.
    - right: The effective number of neighbours rises.
      reply: The weights even out.

effective-neighbours:
  title: Effective neighbours
  section: 05-local-weights.ipynb#cell-id=why-lwr-stops-caring-about-k
  tests: [effective-neighbours]
  select: Each of these is a set of weights. For which is the effective number of neighbours below 2.6?
  choices:
    - wrong: $(0.4,\ 0.4,\ 0.2,\ 0)$
      reply: It is $1/(0.16+0.16+0.04)$, or about 2.8.
    - right: $(0.7,\ 0.1,\ 0.1,\ 0.1)$
      reply: It is $1/0.52$, or about 1.9.
    - wrong: $(0.4,\ 0.3,\ 0.2,\ 0.1)$
      reply: It is $1/0.3$, or about 3.3.
    - wrong: $(0.5,\ 0.25,\ 0.25,\ 0)$
      reply: It is $1/0.375$, or about 2.7.

lazy-method:
  title: What local regression keeps
  section: 05-local-weights.ipynb#cell-id=two-ways-to-be-local-brown-4-part-1
  tests: [local-fit]
  select: Which of these are true of locally weighted regression?
  choices:
    - wrong: Once it has made a prediction, the training points can be thrown away.
      reply: It fits a new line for every query, so the next query needs them again.
    - wrong: It learns one slope, which every query shares.
      reply: Each query has its own weights, and so its own slope.
    - wrong: Its prediction is an average, and so lies within the range of the outputs.
      reply: A line can run past them. Through $(0,0)$ and $(1,1)$ it predicts 2 at 2.
    - right: Changing the input's units, with $\sigma$ left as it is, changes it.
      reply: The bandwidth is a distance in those units.
