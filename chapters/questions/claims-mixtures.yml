# Claims and lists for chapters 6, 7, 8. docs/exam-questions.md gives the form.

em-global:
  title: Where EM ends
  section: 06-em.ipynb#cell-id=different-starts-end-on-different-peaks
  tests: [local-optima, em-climbs]
  practice: yes
  claim: >-
    EM never lowers the likelihood, so if it runs for long enough it finds the highest likelihood that the model can
    give.
  if true:
    - wrong: A rising sequence that has a ceiling converges to that ceiling.
      reply: It converges, but it can level off anywhere below the ceiling.
    - wrong: Each M-step finds the best parameters exactly.
      reply: It finds the best for the frozen responsibilities.
  if false:
    - right: It stays on any peak that it reaches, high or low.
      reply: It can stop on level ground too. Start two components the same, and they stay the same for ever.
    - wrong: It can overshoot the peak, and then start to fall.
      reply: It has no step size, and never falls.

identical-start:
  title: A symmetric start
  section: 06-em.ipynb#cell-id=different-starts-end-on-different-peaks
  tests: [identical-components]
  claim: >-
    Two Bernoulli components start with the same pixel probabilities, but with the mixing weights 0.9 and 0.1. EM will
    never make their pixel probabilities differ.
  if true:
    - wrong: The M-step leaves the pixel probabilities where they are.
      reply: It moves both, to the mean of the images.
    - right: Each image is shared between them in the same ratio.
      reply: So both weighted averages are the plain mean of the images.
  if false:
    - wrong: The heavier component tends to take the typical images.
      reply: It takes 90% of every image alike.
    - wrong: Unequal mixing weights are enough to break the symmetry.
      reply: A weight cancels from the top and bottom of its component's average.

mixture-independent:
  title: Pixels in a mixture
  section: 06-em.ipynb#cell-id=the-mixture-model
  tests: [dependence-in-a-mixture]
  claim: In a mixture of Bernoulli components, the pixels are independent of each other.
  if true:
    - wrong: Each component tosses a separate coin for each pixel.
      reply: That makes them independent once the component is known.
    - wrong: A weighted sum of products is itself a product.
      reply: Multiply out $(a+b)(c+d)$. It is not $ac+bd$.
  if false:
    - wrong: Within one component, neighbouring pixels are correlated.
      reply: Within one component they are independent.
    - right: One pixel is a clue to the component, and so to the others.
      reply: Mix an all-ink component with an all-blank one, and any pixel gives away the rest.

gaussian-unbounded:
  title: The best Gaussian mixture
  section: 06-em.ipynb#cell-id=gaussians-in-the-plane
  tests: [collapse]
  claim: If the variances are free, the likelihood of a mixture of two Gaussians has no upper limit.
  if true:
    - right: One component can shrink onto a single example.
      reply: Its density there grows without limit, while the other component covers the rest.
    - wrong: The mixing weights can be made as large as we like.
      reply: They must sum to 1.
  if false:
    - wrong: A likelihood is a product of probabilities, so it is at most 1.
      reply: For real-valued data it is a product of densities, which can pass 1.
    - wrong: A narrow component gains on one example, but loses more on the rest.
      reply: It would alone. The second component still gives the rest some density, so that loss has a limit.

kmeans-objective:
  title: The k-means objective
  section: 06-em.ipynb#cell-id=k-means
  tests: [k-means]
  claim: One round of k-means can raise the sum of the squared distances from the examples to their centres.
  if true:
    - wrong: Moving a centre takes it further from some of its examples.
      reply: It does, but the mean gives the least *total*.
    - wrong: An example can be handed to a centre that is further away.
      reply: It goes to the nearest.
  if false:
    - wrong: The sum stays the same, since a round just relabels the examples.
      reply: The centres move too, and the sum falls until nothing changes.
    - right: Each of its two steps minimises that sum, given the other.
      reply: With 0, 2 and 10, and centres 0 and 2, the sum goes from 64 to 32.

responsibilities:
  title: Sums in EM
  section: 06-em.ipynb#cell-id=the-e-step-replace-each-indicator-by-its-expectation
  tests: [responsibility, m-step]
  select: After an E-step and the M-step that follows it, which of these must equal 1?
  choices:
    - right: One image's responsibilities, summed over the components
      reply: They are its posterior.
    - wrong: One component's responsibilities, summed over the images
      reply: That is its share of the images, $n_m$.
    - right: The mixing weights, summed over the components
      reply: Each weight is a component's share of the images, $n_m/n$, and the $n_m$ add up to $n$.
    - wrong: One component's pixel probabilities, summed over the pixels
      reply: Each pixel is a separate coin.

elbo:
  title: The bound
  section: 06-em.ipynb#cell-id=why-the-likelihood-cannot-fall
  tests: [em-climbs]
  select: In one round of EM, which of these must be true of the lower bound, the ELBO?
  choices:
    - wrong: Just after the M-step, it equals the log-likelihood.
      reply: The parameters have moved, so the gap has usually opened again.
    - right: Just after the E-step, it equals the log-likelihood.
      reply: The gap is the KL divergence from the posterior, which is then zero.
    - right: The E-step leaves the log-likelihood as it was.
      reply: It changes no parameter. It raises only the bound.
    - right: The log-likelihood gains at least what the M-step adds to the bound.
      reply: After the E-step the log-likelihood equals the bound, and after the M-step it is at least the new bound.

kmeans-or-mixture:
  title: k-means beside a mixture
  section: 06-em.ipynb#cell-id=gaussians-in-the-plane
  tests: [soft-clusters, local-optima, likelihood-and-k]
  select: Which of these can a Gaussian mixture with full covariances do, that k-means cannot?
  choices:
    - wrong: Choose the number of clusters by its training score
      reply: In both, more clusters never score worse at their best.
    - right: Draw a curved boundary between two clusters
      reply: Unequal covariances give a quadratic boundary. Two centres give a straight one.
    - wrong: Find its best fit from any start
      reply: Both can stop at a local optimum.
    - right: Give an example partly to each of two clusters
      reply: Its responsibilities are shares.

likelihood-chooses-k:
  title: Choosing by likelihood
  section: 07-bic.ipynb#cell-id=the-likelihood-always-wants-more
  tests: [likelihood-and-k]
  practice: yes
  claim: The highest training likelihood that $k+1$ components can reach is never below the highest that $k$ can reach.
  if true:
    - wrong: Each round of EM raises the likelihood, or leaves it as it was.
      reply: That compares the steps of one run, and not two models.
    - right: The larger mixture can give one component no weight.
      reply: So it can imitate the smaller one. That is why the likelihood alone cannot choose $k$.
  if false:
    - wrong: Too many components can overfit, and then the likelihood falls.
      reply: It falls on held-out data.
    - wrong: The penalty for the extra parameters can outweigh the gain.
      reply: That is BIC. The likelihood has no penalty.

bic-more-data:
  title: More data
  section: 07-bic.ipynb#cell-id=from-one-parameter-to-many
  tests: [bic]
  claim: BIC's penalty grows with $n$. So with more examples from the same source, it tends to choose a smaller model.
  if true:
    - wrong: Each parameter costs $\tfrac12\log n$, which grows without limit.
      reply: It does, but see how fast the other term grows.
    - wrong: With more examples, fewer parameters are needed to fit them.
      reply: More examples reveal more structure, if anything.
  if false:
    - right: A real gain in log-likelihood grows faster than the penalty.
      reply: A gain of 0.01 an example loses to one parameter at $n=100$, and wins at $n=1000$.
    - wrong: The penalty is the same for every model, so it cancels.
      reply: It is multiplied by the number of parameters.

aic-bic-order:
  title: AIC beside BIC
  section: 07-bic.ipynb#cell-id=two-other-judges
  tests: [aic, bic]
  claim: >-
    AIC and BIC choose among the same fitted models, with $n=1000$. BIC's choice never has more parameters than AIC's.
  if true:
    - right: With this many examples, BIC charges more for each parameter than AIC does.
      reply: It charges $\tfrac12\log1000=3.45$, against 1. A higher price never buys more.
    - wrong: BIC ranks the models by size, and uses the fit to break ties.
      reply: It adds the two up, and takes a larger model whenever the gain covers the price.
  if false:
    - wrong: AIC charges more, since its penalty has no half in it.
      reply: It charges 1 for each parameter, and $\tfrac12\log n$ passes 1 at $n=8$.
    - wrong: They use different log-likelihoods, so either may choose the larger model.
      reply: Both use the highest one on the training set.

evidence-prefers-flexible:
  title: Evidence and flexibility
  section: 07-bic.ipynb#cell-id=one-coin-average-do-not-maximise
  tests: [evidence]
  claim: One model holds another as a special case. Then the larger model's evidence is at least as high, on any data.
  if true:
    - wrong: It can match the smaller model's best fit.
      reply: That settles the *highest* likelihood. The evidence is an average.
    - wrong: Its integral runs over a larger set of parameters.
      reply: It does, but its prior is spread more thinly over them.
  if false:
    - wrong: The evidence charges for parameters, so the smaller model's is always higher.
      reply: >-
        A better fit can cover the charge. With ten heads in ten tosses, the coin of unknown bias easily beats the fair
        one.
    - right: It spreads its prior over many settings that fit badly.
      reply: For one head and then one tail, a fair coin gives 1/4, and a flat prior gives 1/6.

first-dip:
  title: The first fall
  section: 07-bic.ipynb#cell-id=how-far-to-trust-it
  tests: [local-optima]
  claim: >-
    You fit mixtures by EM with $k=1,2,3,\dots$, and score them by BIC, written so that larger is better. The score
    falls for the first time at $k=5$. So no larger $k$ can beat $k=4$.
  if true:
    - wrong: The penalty rises steadily, while each component gains less than the last.
      reply: Nothing makes the gains shrink in order.
    - wrong: BIC is a concave function of the number of components.
      reply: Its penalty is linear in $k$, but the log-likelihoods that EM finds can rise by uneven steps.
  if false:
    - right: The run at $k=5$ may have stopped at a poor local optimum.
      reply: Take scores of $-90$, $-92$ and $-85$ at 4, 5 and 6. A poor run at 5 gives just such a dip.
    - wrong: The likelihood keeps rising with $k$, so BIC climbs again in the end.
      reply: It may climb again, but it need not. The gains can stay below the price of each new component.

parameter-counts:
  title: Counting parameters
  section: 07-bic.ipynb#cell-id=the-digits-brown-6-part-1
  tests: [parameter-count]
  select: Which of these models have exactly 11 free parameters?
  choices:
    - right: A mixture of 3 Bernoulli components on 3 pixels
      reply: It has 9 pixel probabilities, and 2 free weights.
    - right: A mixture of 2 Bernoulli components on 5 pixels
      reply: It has 10 pixel probabilities, and 1 free weight.
    - right: One die with 12 faces
      reply: Its probabilities sum to 1, which leaves 11.
    - wrong: A mixture of 4 Bernoulli components on 2 pixels, with equal weights that are fixed
      reply: It has 8 pixel probabilities, and fixed weights add nothing.

laplace-needs:
  title: What the Laplace approximation assumes
  section: 07-bic.ipynb#cell-id=the-laplace-approximation
  tests: [laplace-approximation]
  select: Which of these does the derivation of BIC rely on?
  choices:
    - right: The likelihood has a peak that is close to a Gaussian.
      reply: That is the Laplace approximation.
    - right: The prior changes little across that peak.
      reply: So it comes outside the integral.
    - wrong: The data themselves have a Gaussian distribution.
      reply: It works for coins. It is the peak, as a function of the parameter, that is Gaussian.
    - wrong: The prior is uniform.
      reply: Any smooth prior that is not zero at the peak will do. It adds only a term that does not grow with $n$.

bic-signs:
  title: Reading BIC
  section: 07-bic.ipynb#cell-id=from-one-parameter-to-many
  tests: [bic, aic]
  select: >-
    Model A has 10 parameters and the log-likelihood $-500$. Model B has 20 and $-480$. Both were fitted to the same 100
    examples, and $\log100=4.6$. Which of these follow?
  choices:
    - wrong: B has the higher likelihood on new data.
      reply: That does not follow, since its extra fit may be to the noise.
    - wrong: AIC prefers A.
      reply: Under AIC the ten extra parameters cost only 10, and B gains 20.
    - wrong: Written as $q\log n-2\hat{\mathcal L}$ and minimised, BIC prefers B.
      reply: That is $-2$ times the same score, so it makes the same choice.
    - right: BIC prefers A.
      reply: B gains 20, and its ten extra parameters cost 23.

bayes-zero-error:
  title: The best classifier's error
  section: 08-bayes-classifier.ipynb#cell-id=the-optimal-rule
  tests: [bayes-error]
  practice: yes
  claim: A classifier that knows the true class priors and the true $p(\mathbf x\mid c)$ makes no mistakes.
  if true:
    - wrong: It names the class with the highest posterior, which is the true one.
      reply: That class is the likeliest, and the other still turns up sometimes.
    - wrong: Mistakes come from errors in the estimates, and it has none.
      reply: Some come from the classes' overlap, which true probabilities do not remove.
  if false:
    - right: Two classes can both produce the same input, and it gets one answer.
      reply: If an input has the posteriors 0.7 and 0.3, even the best answer is wrong 30% of the time.
    - wrong: It can overfit, since it follows the probabilities so closely.
      reply: It has no training set to overfit.

naive-bayes-xor:
  title: Pixels that agree
  section: 08-bayes-classifier.ipynb#cell-id=what-naive-bayes-cannot-see
  tests: [what-naive-bayes-misses]
  claim: >-
    In class A two pixels always agree, and in class B they always differ. In each class, each pixel is inked half of
    the time. With enough data, naive Bayes will tell the classes apart.
  if true:
    - wrong: The classes do not overlap, so the Bayes error is zero.
      reply: It is zero, for a classifier with the true model.
    - wrong: Its estimates tend to the true pixel probabilities.
      reply: They do, and those are all one half.
  if false:
    - wrong: It fails without smoothing, since each class lacks some of the images.
      reply: It counts single pixels, and none of those counts is zero.
    - right: Each pixel by itself looks the same in both classes.
      reply: Both models tend to give every image the probability 1/4.

naive-needs-independence:
  title: When the assumption is false
  section: 08-bayes-classifier.ipynb#cell-id=why-we-need-to-be-naive
  tests: [naive-decisions]
  claim: Naive Bayes can make the best possible decisions even when the features are not independent within a class.
  if true:
    - right: A decision just needs the right class to come first.
      reply: Take one feature and a copy of it, with equal priors. The log-odds doubles, and keeps its sign.
    - wrong: Its posterior probabilities come out right, given enough data.
      reply: A copied feature is counted twice, which makes them too extreme, however many data there are.
  if false:
    - wrong: A wrong model gives wrong posteriors, and so a wrong boundary.
      reply: It can be wrong about how sure to be, and right about the class.
    - wrong: Dependent features make its probabilities sum to more than 1.
      reply: Its model is a proper distribution, even when it is the wrong one.

prior-moves-boundary:
  title: Changing the priors
  section: 08-bayes-classifier.ipynb#cell-id=gaussian-classes-and-curved-boundaries
  tests: [gaussian-classes]
  claim: >-
    Two Gaussian classes in the plane have the same covariance. Making one class more common turns the boundary between
    them.
  if true:
    - wrong: The boundary bends round the class that is now rarer.
      reply: It bends only when the covariances differ.
    - wrong: The prior multiplies the weights of the discriminant.
      reply: Its logarithm is added.
  if false:
    - wrong: The boundary is set by the means and the covariance, so it stays put.
      reply: The priors count too. They move it towards the rarer class.
    - right: The priors enter the log-odds as an added constant.
      reply: So the line slides without turning. With means at $(\pm1,0)$ and unit covariance, it stays upright.

generative-can-sample:
  title: Two kinds of classifier
  section: 08-bayes-classifier.ipynb#cell-id=generative-and-discriminative
  tests: [generative]
  claim: A fitted logistic regression can be used to draw new inputs from each class, as a fitted naive Bayes model can.
  if true:
    - wrong: Both give a linear boundary, so they are the same model.
      reply: They share a form of boundary, and model different things.
    - wrong: Bayes' rule turns $p(c\mid\mathbf x)$ into $p(\mathbf x\mid c)$.
      reply: It needs $p(\mathbf x)$ for that.
  if false:
    - right: It has no model of how the inputs of a class are distributed.
      reply: One $p(c\mid x)$ fits inputs that cluster near 0 just as well as inputs that are spread widely.
    - wrong: It gives each input a label, and not a probability.
      reply: It gives $p(c\mid\mathbf x)$.

linear-boundaries:
  title: Which boundaries are straight?
  section: 08-bayes-classifier.ipynb#cell-id=gaussian-classes-and-curved-boundaries
  tests: [gaussian-classes, linear-log-odds]
  select: There are two classes. Which of these always have a log-odds that is linear in the features?
  choices:
    - wrong: A mixture of two Bernoulli components for each class
      reply: >-
        Each class's probability is a sum, whose logarithm does not split into a term for each pixel. So the log-odds
        can depend on whether two pixels agree.
    - right: Gaussian classes that share one covariance
      reply: The quadratic terms cancel.
    - wrong: Gaussian classes, each with its own covariance
      reply: The quadratic terms are left, and the boundary can be a circle.
    - right: Naive Bayes on binary features, with no probability of 0 or 1
      reply: Each feature adds its own weight when it is on.

posterior-two-pixels:
  title: A rare class
  section: 08-bayes-classifier.ipynb#cell-id=bayes-rule-on-two-pixels
  tests: [class-posterior, bayes-error]
  select: >-
    Class A has the prior 0.1, and class B has 0.9. An image has the probability 0.6 under A, and 0.1 under B. Which of
    these are true?
  choices:
    - right: The Bayes classifier names B.
      reply: The joint probabilities are 0.06 for A, and 0.09 for B.
    - right: With equal priors it would name A.
      reply: Then the likelihoods decide.
    - wrong: The posterior of A is 0.6.
      reply: That is its likelihood. Its posterior is $0.06/0.15=0.4$.
    - right: The best answer for this image is wrong 40% of the time.
      reply: The best answer is B, and the image is really an A with the probability 0.4.

stray-pixel:
  title: A pixel that was never inked
  section: 08-bayes-classifier.ipynb#cell-id=one-stray-pixel
  tests: [zero-count]
  select: >-
    No training image of class A has ink in the corner, and there is no smoothing. A new image looks just like an A, but
    has ink there. Which of these are true?
  choices:
    - wrong: Giving A one imaginary image, which is all blank, would avoid the 0.
      reply: The corner would still never have had ink. Smoothing adds an image that is all ink, too.
    - wrong: A large enough prior for A would rescue it.
      reply: Any number times 0 is 0.
    - wrong: Adding logarithms, in place of multiplying the probabilities, would rescue it.
      reply: That cures underflow. The logarithm of a true 0 is $-\infty$.
    - right: Class A gives it the probability 0.
      reply: One factor of the product is 0.
